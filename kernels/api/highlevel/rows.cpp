#include "kernels/api/highlevel/rows.h"

#include <algorithm>
#include <utility>

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using isa::kBlockBytes;

constexpr uint32_t kLanes = isa::vector::LanesOf(kF32);

}  // namespace

void RowTile::ForEach(Call& call, const RowNeeds& needs, const View& matrix,
                      const std::function<void(RowTile&)>& work) {
  if (matrix.rows == 0 || matrix.columns == 0) return;
  call.RequireAlignedRows(matrix);
  const isa::Operand space = call.Space(needs.Bytes(1, matrix.columns));
  uint32_t rows = std::min(matrix.rows, space.extent / isa::vector::kRepeatBytes);
  while (needs.Bytes(rows, matrix.columns) > space.extent) --rows;
  // Then every tile's statistics start at a block of the caller's tensors.
  if (rows < matrix.rows && rows > 16) rows -= rows % 16;

  RowTile tile;
  tile.capacity_ = rows;
  tile.columns_ = matrix.columns;
  tile.spare_statistic_ = needs.statistics;
  const uint64_t statistic_bytes = (needs.statistics + 1) * RowNeeds::StatisticBytes(rows);
  tile.sums_ = space;
  tile.statistics_ = tile.sums_ + uint64_t{rows} * isa::vector::kRepeatBytes;
  tile.matrices_ = tile.statistics_ + statistic_bytes;
  // Spreading reads eight values at a time.
  if (rows % 8 != 0)
    FillStep(View::Dense(tile.statistics_, kF32, 1, statistic_bytes / sizeof(float)), 0);
  for (; tile.first_ < matrix.rows; tile.first_ += rows) {
    tile.rows_ = std::min(rows, matrix.rows - tile.first_);
    work(tile);
  }
}

View RowTile::Matrix(uint32_t number) const {
  const uint64_t pitch = RowNeeds::MatrixRowBytes(columns_);
  return {matrices_ + number * pitch * capacity_, kF32, rows_, columns_,
          static_cast<uint32_t>(pitch)};
}

View RowTile::Statistic(uint32_t number) const {
  return View::Dense(statistics_ + number * RowNeeds::StatisticBytes(capacity_), kF32, 1, rows_);
}

View RowTile::Workplace(const View& whole, uint32_t matrix) const {
  return whole.type == kF32 ? Of(whole) : Matrix(matrix);
}

View RowTile::Floats(const View& whole, uint32_t matrix) const {
  const View floats = Workplace(whole, matrix);
  ConvertStep(floats, Of(whole));
  return floats;
}

View RowTile::Weights(Tensor weights, uint32_t columns, uint32_t matrix) const {
  const View given = View::Of(weights, 1, columns);
  const View floats = given.type == kF32 ? given : Matrix(matrix).Rows(0, 1).Columns(0, columns);
  ConvertStep(floats, given);
  return floats.Repeated(rows_);
}

void RowTile::Reduce(Reduction reduction, const View& statistic, const View& matrix,
                     uint32_t columns) const {
  if (columns <= kLanes) return ReduceStep(reduction, statistic.at, matrix.Columns(0, columns));
  const Function combine = FunctionOf(reduction);
  const View sums = View::Dense(sums_, kF32, rows_, kLanes);
  ConvertStep(sums, matrix.Columns(0, kLanes));
  uint32_t done = kLanes;
  if (const uint32_t strips = columns / kLanes - 1; strips > rows_) {
    // Few long rows: each folds in one instruction.
    for (uint32_t row = 0; row < rows_; ++row) {
      AccumulateStep(combine, sums.Rows(row, 1),
                     View::Dense(matrix.Rows(row, 1).Columns(done, 1).at, kF32, strips, kLanes));
    }
    done += strips * kLanes;
  }
  for (; done < columns; done += kLanes) {
    const View part = sums.Columns(0, std::min(kLanes, columns - done));
    Step(combine, part, part, matrix.Columns(done, part.columns));
  }
  ReduceStep(reduction, statistic.at, sums);
}

View RowTile::Spread(const View& statistic) const { return SpreadStep(sums_, statistic); }

void RowTile::Load(const View& statistic, RowValues from) const {
  const uint64_t step = from.in_blocks ? kBlockBytes : Bytes(from.tensor.type);
  View values = View::Dense(At(from.tensor) + first_ * step, from.tensor.type, 1, rows_);
  if (from.in_blocks || values.at.address % kBlockBytes != 0) {
    const View offsets = View::Dense(sums_, kI32, 1, rows_);
    IndexStep(offsets, 0);
    Step(Function::kMuls, offsets, offsets, static_cast<float>(step));
    const isa::Operand table = std::exchange(values.at, Statistic(spare_statistic_).at);
    GatherStep(values, table, offsets);
  }
  ConvertStep(statistic, values);
}

void RowTile::Store(RowValues to, const View& statistic) const {
  if (!to) return;
  const ElementType type = to.tensor.type;
  const isa::Operand at = At(to.tensor) + first_ * (to.in_blocks ? kBlockBytes : Bytes(type));
  if (!to.in_blocks && at.address % kBlockBytes == 0)
    return ConvertStep(View::Dense(at, type, 1, rows_), statistic);
  const View values =
      type == kF32 ? statistic : View::Dense(Statistic(spare_statistic_).at, type, 1, rows_);
  ConvertStep(values, statistic);
  if (to.in_blocks && rows_ % 8 == 0) {
    SpreadStep(at, values);
    return;
  }
  View blocks = Spread(values);
  blocks.spread = false;
  if (to.in_blocks) return ConvertStep(View::Dense(at, type, rows_, blocks.columns), blocks);
  // Only a reduction can store single elements.
  ReduceStep(Reduction::kMax, at, blocks.Columns(0, 1));
}

}  // namespace aicsim::ascendc::vector
