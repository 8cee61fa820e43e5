#include "kernels/api/highlevel/channel_norms.h"

#include <algorithm>

#include "kernels/api/highlevel/norm_passes.h"
#include "kernels/api/highlevel/softmax_tiling.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::vector::Function;
constexpr ElementType kF32 = ElementType::kF32;

struct Operands {
  // The sizes are those of the statistics and of the weights.
  Operands(Call& call, const ChannelNorm& norm, Matrix shape, uint32_t statistics, uint32_t weights,
           const ScratchSize& scratch)
      : dst(View::Of(norm.dst, shape.rows, shape.columns)),
        src(View::Of(norm.src, shape.rows, shape.columns)),
        mean(View::Of(norm.mean, 1, statistics)),
        variance(View::Of(norm.variance, 1, statistics)),
        gamma(View::Of(norm.gamma, 1, weights)),
        beta(View::Of(norm.beta, 1, weights)) {
    call.RequireType(src.type);
    call.RequireAlignedRows(src);
    call.CheckOverlap(dst, src, InPlace::kAllowed);
    call.UseScratch(scratch.OnlyInMemory(Unit()), {dst, src, mean, variance, gamma, beta});
    for (View* given : {&gamma, &beta}) {
      call.Expect(!Overlap(dst, *given), "the result overlaps gamma or beta");
      const View floats = given->type == kF32 ? *given : call.TakeFloats(1, weights);
      ConvertStep(floats, *given);
      *given = floats;
    }
  }

  // Each row has the weights that follow those of the one before.
  void Weigh(const View& y, uint32_t first) const {
    StepByScalars(kMuls, y, &y, gamma.Columns(first, y.rows));
    StepByScalars(kAdds, y, &y, beta.Columns(first, y.rows));
  }

  View dst;
  View src;
  View mean;
  View variance;
  View gamma;  // As floats, as is the next.
  View beta;
};

}  // namespace

void NormalizeBatch(const ChannelNorm& norm, const BatchNormTiling& t, const Temporary& temporary,
                    bool basic_block) {
  if (OnCubeCore()) return;
  Call call("BatchNorm", temporary);
  const uint32_t rows = t.originalBLength;
  const uint32_t columns = t.meanVarSize;
  call.Require(
      rows != 0 && t.shCurLength != 0 && t.loopRound * t.shCurLength + t.meanVarTailSize == columns,
      "the tiling does not cover S x H; fill it with GetBatchNormNDTilingInfo");
  call.Expect(!basic_block || (FitsBasicBlocks(rows, columns) && columns < kBasicBlockColumnLimit),
              "isBasicBlock needs a B of a multiple of 8, and an S x H of a multiple of 64, below "
              "2048");
  const Operands all(call, norm, {rows, columns}, columns, rows,
                     BatchNormScratch({rows, columns}, Bytes(norm.src.type), basic_block)
                         .Needing(Bytes(kF32, t.thirdTmpStartPos + t.oneTmpSize)));
  const View matrices = call.TakeFloats(2 * rows + 2, t.shCurLength);
  for (uint32_t first = 0; first < columns; first += t.shCurLength) {
    const uint32_t count = std::min(t.shCurLength, columns - first);
    const View space = matrices.Columns(0, count);
    const View y = space.Rows(0, rows);
    const View work = space.Rows(rows, rows);
    const View statistic = space.Rows(2 * rows, 1);
    const auto average = [&](const View& matrix, const View& result) {
      Step(kMuls, work, matrix, t.firstDimValueBack);
      FillStep(statistic, 0);
      AccumulateStep(kAdd, statistic, work);
      ConvertStep(result.Columns(first, count), statistic);
    };
    ConvertStep(y, all.src.Columns(first, count));
    average(y, all.mean);
    Step(kSub, y, y, statistic.Repeated(rows));
    Step(kMul, work, y, y);
    average(work, all.variance);
    Invert(statistic, space.Rows(2 * rows + 1, 1), norm.epsilon);
    Step(kMul, y, y, statistic.Repeated(rows));
    all.Weigh(y, 0);
    ConvertStep(all.dst.Columns(first, count), y);
  }
}

void NormalizeGroups(const ChannelNorm& norm, const GroupNormTiling& t,
                     const Temporary& temporary) {
  if (OnCubeCore()) return;
  Call call("GroupNorm", temporary);
  const uint32_t groups = t.n * t.g;
  call.Require(
      groups != 0 && t.hw != 0 && t.loopRound * t.bsCurLength + t.meanVarTailSize == groups,
      "the tiling does not cover the groups; fill it with GetGroupNormNDTilingInfo, and "
      "give that at least the query's minimum");
  call.Require(t.g * t.d == t.c, "groupNum must divide C");
  const Matrix shape = {groups, t.dhwAlignSize};
  const bool reuses = call.reuses_source() && norm.src.type == kF32;
  const uint32_t last_copy = reuses ? t.secondTmpStartPos : t.thirdTmpStartPos;
  const Operands all(call, norm, shape, groups, t.c,
                     LayerNormScratch(shape, Bytes(norm.src.type), reuses)
                         .Needing(Bytes(kF32, last_copy + t.oneTmpSize)));
  if (reuses) call.SpoilReusedSource(all.src, {all.dst});
  // The channels of some groups as rows, without their padding.
  const auto channels = [&](const View& matrix) {
    return View::Dense(matrix.at, matrix.type, matrix.rows * t.d, t.hwAlignSize).Columns(0, t.hw);
  };
  uint32_t done = 0;
  RowTile::ForEach(
      call, {2, 2}, all.src,
      [&](RowTile& tile) {
        const View y = tile.Matrix(0);
        const View squares = tile.Matrix(1);
        const View statistic = tile.Statistic(0);
        const auto average = [&](const View& matrix, Tensor result) {
          tile.Reduce(Reduction::kSum, statistic, matrix, matrix.columns);
          Step(kMuls, statistic, statistic, t.factor);
          tile.Store({result}, statistic);
        };
        // The padding stays zero, and so adds nothing to a sum.
        FillStep(y, 0);
        ConvertStep(channels(y), channels(tile.Of(all.src)));
        average(y, norm.mean);
        const View means = tile.Spread(statistic);
        for (uint32_t row = 0; row < y.rows; ++row) {
          const View group = channels(y.Rows(row, 1));
          Step(kSub, group, group, {means.Rows(row, 1).at, kF32, t.d, t.hw, 0, true});
        }
        Step(kMul, squares, y, y);
        average(squares, norm.variance);
        Invert(statistic, tile.Statistic(1), norm.epsilon);
        StepByScalars(kMuls, y, &y, statistic);
        for (uint32_t row = 0; row < y.rows; ++row)
          all.Weigh(channels(y.Rows(row, 1)), done++ % t.g * t.d);
        ConvertStep(tile.Of(all.dst), y);
      },
      t.bsCurLength);
}

}  // namespace aicsim::ascendc::vector
