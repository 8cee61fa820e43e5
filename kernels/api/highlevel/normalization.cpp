#include "kernels/api/highlevel/normalization.h"

#include "kernels/api/highlevel/rows.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;

void RequireShape(const Call& call, const NormShape& shape, ElementType type) {
  using namespace isa::vector::types;
  call.RequireType(
      type, Unit().memory_based() ? kFloats : kFloats | isa::vector::TypeSet{ElementType::kBf16});
  call.Require(
      shape.columns != 0 && shape.columns <= shape.padded_columns,
      "the last axis must be at least 1 and at most its padded length; is the tiling set?");
}

void Average(const RowTile& tile, const View& mean, const View& matrix, uint32_t columns) {
  tile.Reduce(Reduction::kSum, mean, matrix, columns);
  Step(kMuls, mean, mean, 1 / static_cast<float>(columns));
}

// A variance becomes 1 / sqrt(variance + epsilon). Rsqrt is too coarse on the chip.
void Invert(const View& variance, const View& scratch, float epsilon) {
  Step(kAdds, scratch, variance, epsilon);
  Step(kSqrt, scratch, scratch);
  FillStep(variance, BitsOf(ElementType::kF32, 1));
  Step(kDiv, variance, variance, scratch);
}

}  // namespace

void NormalizeRows(const Norm& norm, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call(norm.name, buffer);
  const auto [rows, columns, padded] = norm.shape;
  RequireShape(call, norm.shape, norm.src.type);
  const View src = View::Of(norm.src, rows, padded);
  const View dst = View::Of(norm.dst, rows, padded);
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
      norm.takes_statistics ? tile.Load(mean, {norm.mean}) : Average(tile, mean, x, columns);
      if (!norm.takes_statistics) tile.Store({norm.mean}, mean);
      Step(kSub, y, x, tile.Spread(mean));
      x = y;
    }
    if (norm.takes_statistics) {
      tile.Load(variance, {norm.variance});
    } else {
      Step(kMul, work, x, x);
      Average(tile, variance, work, columns);
      tile.Store({norm.variance}, variance);
    }
    Invert(variance, mean, norm.epsilon);
    tile.Store({norm.rstd}, variance);
    Step(kMul, y, x, tile.Spread(variance));
    // The weights may end where the padding starts.
    const auto weigh = [&](Function function, Tensor weights) {
      if (weights.address == nullptr) return;
      const uint32_t count = View::Of(weights).columns >= padded ? padded : columns;
      Step(function, y.Columns(0, count), y, tile.Weights(weights, count, 0));
    };
    weigh(kMul, norm.gamma);
    weigh(kAdd, norm.beta);
    ConvertStep(tile.Of(dst), y);
  });
}

// With n = (x - mean) * rstd and g = dy * gamma: dx = (g - mean(g) - n * mean(g * n)) * rstd.
void NormGradient(const NormGrad& grad, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("LayerNormGrad", buffer);
  const auto [rows, columns, padded] = grad.shape;
  RequireShape(call, grad.shape, grad.x.type);
  const auto whole = [&](Tensor tensor) {
    return View::Of(tensor, grad.shape.rows, grad.shape.padded_columns);
  };
  RowTile::ForEach(call, kNormGradNeeds, whole(grad.x), [&](RowTile& tile) {
    const View normal = tile.Matrix(0);
    const View scaled = tile.Matrix(1);
    const View work = tile.Matrix(2);
    const View mean = tile.Statistic(0);
    const View rstd = tile.Statistic(1);
    const View projection = tile.Statistic(2);
    tile.Load(rstd, {grad.variance});
    Invert(rstd, mean, grad.epsilon);
    tile.Load(mean, {grad.mean});
    const View x = tile.Floats(whole(grad.x), 0);
    Step(kSub, normal, x, tile.Spread(mean));
    Step(kMul, normal, normal, tile.Spread(rstd));
    const View dy = tile.Floats(whole(grad.dy), 1);
    Step(kMul, scaled, dy, tile.Weights(grad.gamma, padded, 2));
    Step(kMul, work, scaled, normal);
    Average(tile, projection, work, columns);
    Average(tile, mean, scaled, columns);
    Step(kSub, scaled, scaled, tile.Spread(mean));
    Step(kMul, work, normal, tile.Spread(projection));
    Step(kSub, scaled, scaled, work);
    Step(kMul, scaled, scaled, tile.Spread(rstd));
    ConvertStep(tile.Of(whole(grad.dx)), scaled);
    ConvertStep(tile.Of(whole(grad.normalized)), normal);
  });
}

void NormWeightGradients(Tensor d_gamma, Tensor d_beta, Tensor normalized, Tensor dy,
                         const NormShape& shape, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call("LayerNormGradBeta", buffer);
  RequireShape(call, shape, dy.type);
  const uint32_t columns = shape.padded_columns;
  const auto total = [&] {
    const View sum =
        View::Dense(call.Take(RowNeeds::MatrixRowBytes(columns)), ElementType::kF32, 1, columns);
    FillStep(sum, 0);
    return sum;
  };
  const View gamma_sum = total();
  const View beta_sum = total();
  const View gradient = View::Of(dy, shape.rows, columns);
  RowTile::ForEach(call, NormNeeds(Bytes(dy.type)), gradient, [&](RowTile& tile) {
    const View floats = tile.Floats(gradient, 1);
    Step(kMul, tile.Matrix(0), floats, tile.Floats(View::Of(normalized, shape.rows, columns), 0));
    AccumulateStep(kAdd, gamma_sum, tile.Matrix(0));
    AccumulateStep(kAdd, beta_sum, floats);
  });
  ConvertStep(View::Of(d_gamma, 1, columns), gamma_sum);
  ConvertStep(View::Of(d_beta, 1, columns), beta_sum);
}

}  // namespace aicsim::ascendc::vector
