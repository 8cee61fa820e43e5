#include "kernels/api/highlevel/reduce.h"

#include <algorithm>

#include "kernels/api/highlevel/formula.h"
#include "kernels/api/highlevel/rows.h"

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;

// Each row of `dst` becomes the sum of the rows of `src` up to it.
void AddUpRows(const View& dst, const View& src) {
  ConvertStep(dst.Rows(0, 1), src.Rows(0, 1));
  for (uint32_t row = 1; row < dst.rows; ++row)
    Step(Function::kAdd, dst.Rows(row, 1), dst.Rows(row - 1, 1), src.Rows(row, 1));
}

// The transpose of `from` fills `to`; where that has more columns, the last is repeated.
void TransposeInto(Call& call, const View& to, const View& from) {
  const View flat = View::Dense(to.at, to.type, 1, to.rows * to.columns);
  const auto elements = from.pitch * 8 / Bits(from.type);
  const auto pitch = static_cast<float>(elements);
  Chunk::ForEach(call, 1, flat.columns, [&](Chunk& chunk) {
    Value place = chunk.Columns();
    const Value row = Quotient(place, to.columns);
    place = Min(std::move(place) - row * static_cast<float>(to.columns),
                static_cast<float>(from.rows - 1));
    chunk.Store(flat, chunk.Gather(from, std::move(place) * pitch + row));
  });
}

}  // namespace

void ReduceAxis(const AxisReduction& job, Tensor dst, Tensor src, Tensor buffer) {
  if (OnCubeCore()) return;
  Call call(job.name, buffer);
  call.RequireType(src.type);
  call.Require(job.rows != 0 && job.columns != 0, "the shape may not be empty");
  const uint32_t per_block = isa::kBlockBytes / Bytes(src.type);
  const uint32_t padded =
      job.padded_columns != 0 ? job.padded_columns : RoundUp(job.columns, per_block);
  call.Require(job.columns <= padded, "n may not exceed inner");
  call.Require(job.rows_are_padded || job.columns == padded,
               "rows must be padded to 32 bytes, with srcInnerPad set");
  const View matrix = View::Of(src, job.rows, padded).Columns(0, job.columns);
  const float scale = 1 / static_cast<float>(job.along_rows ? job.columns : job.rows);
  if (job.along_rows) {
    return RowTile::ForEach(call, ReduceNeeds(Bytes(src.type)), matrix, [&](RowTile& tile) {
      const View result = tile.Statistic(0);
      tile.Reduce(job.reduction, result, tile.Floats(matrix, 0), job.columns);
      if (job.averages) Step(Function::kMuls, result, result, scale);
      tile.Store({dst}, result);
    });
  }
  if (job.reduction == Reduction::kSum) call.RequireType(src.type, {kF32});
  const View result = View::Of(dst, 1, job.columns);
  ConvertStep(result, matrix.Rows(0, 1));
  AccumulateStep(FunctionOf(job.reduction), result, matrix.Rows(1, job.rows - 1));
  if (job.averages) Step(Function::kMuls, result, result, scale);
}

void RunningSums(Tensor dst, Tensor last_row, Tensor src, Tensor buffer,
                 const AscendC::CumSumInfo& shape, bool along_rows) {
  if (OnCubeCore()) return;
  Call call("CumSum", buffer);
  call.RequireType(src.type);
  call.Require(shape.outter != 0 && shape.inner != 0, "the shape may not be empty");
  const View from = View::Of(src, shape.outter, shape.inner);
  const View to = View::Of(dst, shape.outter, shape.inner);
  call.RequireAlignedRows(from);
  if (along_rows) {
    const uint64_t least = TransposedBytes(1, shape.inner);
    const uint64_t reserve = uint64_t{kMoveSlots} * 2 * isa::kBlockBytes;
    // Half of what is spare goes to more rows at a time, and half to longer chunks.
    const uint64_t spare = call.Space(least + reserve).extent - least - reserve;
    const auto tile = static_cast<uint32_t>(
        std::min<uint64_t>(RoundUp(shape.outter, 8), (spare / 2 / least + 1) * 8));
    const View turned =
        View::Dense(call.Take(TransposedBytes(tile, shape.inner)), kF32, shape.inner, tile);
    for (uint32_t first = 0; first < shape.outter; first += tile) {
      const uint32_t rows = std::min(tile, shape.outter - first);
      TransposeInto(call, turned, from.Rows(first, rows));
      AddUpRows(turned, turned);
      TransposeInto(call, to.Rows(first, rows), turned);
    }
  } else if (from.type == kF32) {
    AddUpRows(to, from);
  } else {
    const View total =
        View::Dense(call.Take(RowNeeds::MatrixRowBytes(shape.inner)), kF32, 1, shape.inner)
            .Repeated(shape.outter);
    FillStep(total.Rows(0, 1), 0);
    Chunk::ForEach(call, shape.outter, shape.inner, [&](Chunk& chunk) {
      const Value sum = chunk.LoadFloats(from) + chunk.Load(total);
      chunk.Store(total, sum);
      chunk.Store(to, sum);
    });
  }
  if (last_row.address != nullptr)
    ConvertStep(View::Of(last_row, 1, shape.inner), to.Rows(shape.outter - 1, 1));
}

}  // namespace aicsim::ascendc::vector
