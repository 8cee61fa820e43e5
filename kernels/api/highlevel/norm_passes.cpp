#include "kernels/api/highlevel/norm_passes.h"

#include <algorithm>
#include <utility>

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;
constexpr ElementType kF32 = ElementType::kF32;

constexpr uint32_t kLanes = isa::vector::LanesOf(kF32);
constexpr uint32_t kPerBlock = isa::kBlockBytes / sizeof(float);

float ReciprocalOf(const NormShape& shape) {
  return shape.reciprocal != 0 ? shape.reciprocal : 1 / static_cast<float>(shape.columns);
}

// Empty where they are missing. They may end where the padding starts.
View WeightsOf(Tensor weights, const NormShape& shape) {
  if (weights.address == nullptr) return {};
  const bool is_padded = View::Of(weights).columns >= shape.padded_columns;
  return View::Of(weights, 1, is_padded ? shape.padded_columns : shape.columns);
}

// Applies gamma and beta. Narrow ones are widened in the scratch matrix `spare`.
void Weigh(const RowTile& tile, const Norm& norm, const View& y, uint32_t spare, Manner manner) {
  for (const auto& [function, weights] : {std::pair(kMul, norm.gamma), {kAdd, norm.beta}}) {
    const uint32_t count = WeightsOf(weights, norm.shape).columns;
    if (count != 0)
      Step(function, y.Columns(0, count), y, tile.Weights(weights, count, spare), manner);
  }
}

// The row itself if it is float, and else a place for its floats.
View FloatsFor(Call& call, const View& row) {
  return row.type == kF32 ? row : call.TakeFloats(1, row.columns);
}

// Each row's mean, packed and at the start of a block of the tile's sums. `work` may be `matrix`.
void AverageEachRow(const RowTile& tile, const View& means, const View& matrix, const View& work,
                    const NormShape& shape) {
  Step(kMuls, work, matrix, ReciprocalOf(shape));
  const View folded = FoldInPlace(Reduction::kSum, work.Columns(0, shape.columns));
  ReduceStep(Reduction::kSum, tile.ValuesOf(means).at, folded, 1, kNoWait);
  ReduceStep(Reduction::kSum, tile.Sums().at, folded, kPerBlock);
}

// Fills each row with the mean that AverageEachRow left for it.
void FillWithAverages(const RowTile& tile, const View& matrix, const View& spare_repeat) {
  for (uint32_t row = 0; row < matrix.rows; ++row) {
    const View mean = tile.Sums().Flat().Columns(row * kPerBlock, 1);
    Step(kCopy, matrix.Rows(row, 1), SpreadStep(spare_repeat.at, mean));
  }
}

void ApplyStatistics(Call& call, const Norm& norm, const View& means, const View& variances) {
  const View src = Whole(norm.src, norm.shape);
  const View rstd = View::Of(norm.rstd, 1, src.rows);
  const View roots = call.TakeFloats(1, src.rows);
  Step(kAdds, roots, variances, norm.epsilon);
  Step(kSqrt, roots, roots);
  FillStep(rstd, BitsOf(kF32, 1));
  Step(kDiv, rstd, rstd, roots);

  // Two matrices of floats share the temporary space with the widened weights.
  uint64_t floats_rows = call.scratch_bytes() / Bytes(kF32, src.columns);
  View weights[] = {WeightsOf(norm.gamma, norm.shape), WeightsOf(norm.beta, norm.shape)};
  for (View& given : weights) {
    if (given.type == kF32) continue;
    const View floats = call.TakeFloats(1, given.columns);
    ConvertStep(floats, std::exchange(given, floats));
    floats_rows -= std::min<uint64_t>(floats_rows, 1);
  }
  RowTile::ForEach(
      call, {2, 0}, src,
      [&](RowTile& tile) {
        const View y = tile.Matrix(0);
        const View filled = tile.Matrix(1);
        ConvertStep(y, tile.Of(src));
        for (const auto& [function, values] : {std::pair(kSub, means), {kMul, rstd}}) {
          StepByScalars(kDuplicate, filled, nullptr, tile.ValuesOf(values));
          Step(function, y, y, filled);
        }
        for (uint32_t row = 0; row < y.rows; ++row) {
          for (const auto& [function, values] : {std::pair(kMul, weights[0]), {kAdd, weights[1]}}) {
            const View part = y.Rows(row, 1).Columns(0, values.columns);
            Step(function, part, part, values);
          }
        }
        ConvertStep(tile.Of(Whole(norm.dst, norm.shape)), y);
      },
      std::max<uint64_t>(floats_rows / 2, 1));
}

}  // namespace

View Whole(Tensor tensor, const NormShape& shape) {
  return View::Of(tensor, shape.rows, shape.padded_columns);
}

void Average(const RowTile& tile, const View& mean, const View& matrix, const NormShape& shape) {
  tile.Reduce(Reduction::kSum, mean, matrix, shape.columns);
  Step(kMuls, mean, mean, ReciprocalOf(shape));
}

// Rsqrt is too coarse on the chip.
void Invert(const View& variance, const View& scratch, float epsilon) {
  Step(kAdds, scratch, variance, epsilon);
  Step(kSqrt, scratch, scratch);
  FillStep(variance, BitsOf(ElementType::kF32, 1));
  Step(kDiv, variance, variance, scratch);
}

void Normalize(Call& call, const Norm& norm) {
  const auto [rows, columns, padded, reciprocal] = norm.shape;
  const View src = Whole(norm.src, norm.shape);
  const View dst = Whole(norm.dst, norm.shape);
  RowTile::ForEach(call, NormNeeds(Bytes(src.type)), src, [&](RowTile& tile) {
    const View work = tile.Matrix(0);
    const View y = tile.Workplace(dst, 1);
    const View mean = tile.Statistic(0);
    const View variance = tile.Statistic(1);
    View x = tile.Floats(src, 1);
    if (norm.residual.address != nullptr) {
      Step(kMuls, y, x, norm.alpha);
      Step(kAdd, y, y, tile.Floats(View::Of(norm.residual, rows, padded), 0));
      x = y;
    }
    if (norm.centres) {
      norm.takes_statistics ? tile.Load(mean, {norm.mean}) : Average(tile, mean, x, norm.shape);
      if (!norm.takes_statistics) tile.Store({norm.mean}, mean);
      Step(kSub, y, x, tile.Spread(mean));
      x = y;
    }
    if (norm.takes_statistics) {
      tile.Load(variance, {norm.variance});
    } else {
      Step(kMul, work, x, x);
      Average(tile, variance, work, norm.shape);
      tile.Store({norm.variance}, variance);
    }
    Invert(variance, mean, norm.epsilon);
    tile.Store({norm.rstd}, variance);
    Step(kMul, y, x, tile.Spread(variance));
    Weigh(tile, norm, y, 0, {});
    ConvertStep(tile.Of(dst), y);
  });
}

void NormalizeByRms(Call& call, const Norm& norm, uint32_t at_once, bool basic_block) {
  const View src = Whole(norm.src, norm.shape);
  const View dst = Whole(norm.dst, norm.shape);
  RowTile::ForEach(
      call, NormNeeds(Bytes(src.type)), src,
      [&](RowTile& tile) {
        const View work = tile.Matrix(0);
        const View squares = work.Columns(0, norm.shape.columns);
        const View scales = tile.Statistic(0);
        const View x = tile.Floats(src, 1);
        Step(kMul, work, x, x);
        if (basic_block) {
          FoldStrips(Reduction::kSum, squares.Columns(0, kLanes), squares, kLanes);
          ReduceStep(Reduction::kSum, scales.at,
                     squares.Columns(0, std::min(kLanes, squares.columns)));
        } else {
          SumRowByRow(scales, squares, work.at);
        }
        Step(kMuls, scales, scales, ReciprocalOf(norm.shape));
        Invert(scales, tile.Statistic(1), norm.epsilon);
        const View y = tile.Workplace(dst, 1);
        if (basic_block && y.rows > std::max(kPerBlock, y.columns / kLanes)) {
          Step(kCopy, work, tile.Spread(scales), Manner{Sweep::kStrip});
          Step(kMul, y, x, work);
        } else {
          StepByScalars(kMuls, y, &x, scales);
        }
        Weigh(tile, norm, y, 0, {});
        ConvertStep(tile.Of(dst), y);
      },
      at_once);
}

void NormalizeByMatrices(Call& call, const Norm& norm, uint32_t at_once) {
  const View src = Whole(norm.src, norm.shape);
  const View dst = Whole(norm.dst, norm.shape);
  const View given_means = View::Of(norm.mean, 1, src.rows);
  const View given_variances = View::Of(norm.variance, 1, src.rows);
  const View means = FloatsFor(call, given_means);
  const View variances = FloatsFor(call, given_variances);
  const View spare_repeat = call.TakeFloats(1, kLanes);
  RowTile::ForEach(
      call, {2, 0}, src,
      [&](RowTile& tile) {
        const View work = tile.Matrix(0);
        const View x = tile.Floats(src, 1);
        const View y = tile.Workplace(dst, 1);
        AverageEachRow(tile, means, x, work, norm.shape);
        FillWithAverages(tile, work, spare_repeat);
        Step(kSub, y, x, work);
        Step(kMul, work, y, y);
        AverageEachRow(tile, variances, work, work, norm.shape);
        FillWithAverages(tile, work, spare_repeat);
        Step(kAdds, work, work, norm.epsilon);
        Step(kSqrt, work, work);
        FillStep(spare_repeat, BitsOf(kF32, 1));
        Step(kDiv, work, {spare_repeat.at, kF32, work.rows, kPerBlock, 0, true}, work);
        Step(kMul, y, y, work);
        Weigh(tile, norm, y, 0, {Sweep::kRow});
        ConvertStep(tile.Of(dst), y);
      },
      at_once);
  ConvertStep(given_means, means);
  ConvertStep(given_variances, variances);
}

void NormalizeByScalars(Call& call, const Norm& norm) {
  const uint32_t rows = norm.shape.rows;
  ApplyStatistics(call, norm, View::Of(norm.mean, 1, rows), View::Of(norm.variance, 1, rows));
}

void NormalizeInTwoPasses(Call& call, const Norm& norm, uint32_t at_once) {
  const View src = Whole(norm.src, norm.shape);
  const View means = View::Of(norm.mean, 1, src.rows);
  const View variances = call.TakeFloats(1, src.rows);
  RowTile::ForEach(
      call, {1, 0}, src,
      [&](RowTile& tile) {
        const View work = tile.Matrix(0);
        ConvertStep(work, tile.Of(src));
        AverageEachRow(tile, means, work, work, norm.shape);
        ConvertStep(work, tile.Of(src));
        StepByScalars(kSub, work, &work, tile.ValuesOf(means));
        Step(kMul, work, work, work);
        AverageEachRow(tile, variances, work, work, norm.shape);
      },
      at_once);
  ApplyStatistics(call, norm, means, variances);
}

}  // namespace aicsim::ascendc::vector
