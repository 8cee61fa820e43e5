#include "kernels/api/highlevel/rows.h"

#include <algorithm>
#include <utility>

namespace aicsim::ascendc::vector {
namespace {

using enum isa::ElementType;
using isa::kBlockBytes;
using isa::vector::kRepeatBlocks;

constexpr uint32_t kLanes = isa::vector::LanesOf(kF32);

}  // namespace

void RowTile::ForEach(Call& call, const RowNeeds& needs, const View& matrix,
                      const std::function<void(RowTile&)>& work, uint32_t at_once) {
  if (matrix.rows == 0 || matrix.columns == 0) return;
  call.RequireAlignedRows(matrix);
  isa::Operand space = call.Space(needs.Bytes(1, matrix.columns));
  if (at_once != 0) space.extent = call.room_bytes();
  const uint32_t wanted = at_once != 0 ? std::min(at_once, matrix.rows) : matrix.rows;
  uint32_t rows = std::min(wanted, space.extent / isa::vector::kRepeatBytes);
  while (needs.Bytes(rows, matrix.columns) > space.extent) --rows;
  // Then every tile's statistics start at a block of the caller's tensors.
  if (rows < wanted && rows > 16) rows -= rows % 16;

  RowTile tile;
  tile.capacity_ = rows;
  tile.columns_ = matrix.columns;
  tile.needs_ = needs;
  tile.matrices_ = space;
  tile.sums_ = space + uint64_t{needs.matrices} * rows * RowNeeds::MatrixRowBytes(matrix.columns);
  tile.statistics_ = tile.sums_ + uint64_t{rows} * isa::vector::kRepeatBytes;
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
  return View::Dense(statistics_ + number * needs_.StatisticBytes(capacity_), kF32, 1,
                     rows_ * needs_.width);
}

View RowTile::Statistic(uint32_t number, RowValues home) const {
  const bool fits = home && home.tensor.type == kF32 && Bytes(kF32, needs_.width) == kBlockBytes;
  return fits ? BlocksOf(home.tensor).Flat() : Statistic(number);
}

View RowTile::Sums() const { return View::Dense(sums_, kF32, rows_, kLanes); }

View RowTile::BlocksOf(Tensor tensor) const {
  return Of(View::Of(tensor, first_ + rows_, kBlockBytes / Bytes(tensor.type)));
}

View RowTile::Workplace(const View& whole, uint32_t matrix) const {
  return whole.type == kF32 ? Of(whole) : Matrix(matrix);
}

View RowTile::Floats(const View& whole, uint32_t matrix, Manner manner) const {
  const View floats = Workplace(whole, matrix);
  ConvertStep(floats, Of(whole), manner);
  return floats;
}

View RowTile::Weights(Tensor weights, uint32_t columns, uint32_t matrix) const {
  const View given = View::Of(weights, 1, columns);
  const View floats = given.type == kF32 ? given : Matrix(matrix).Rows(0, 1).Columns(0, columns);
  ConvertStep(floats, given);
  return floats.Repeated(rows_);
}

void RowTile::Reduce(Reduction reduction, const View& statistic, const View& matrix,
                     uint32_t columns, Folding folding) const {
  const View values = matrix.Columns(0, columns);
  if (!in_blocks()) return ReduceRows(reduction, statistic.at, values, Sums(), folding);
  const View packed = Statistic(needs_.statistics).Columns(0, rows_);
  if (rows_ == 1 && columns >= kLanes && folding == Folding::kStripsOrBlocks) {
    // Reducing the same repeat again and again fills a block.
    const View folded = FoldRows(reduction, values, Sums(), folding).Repeated(kRepeatBlocks);
    const View block = columns > kLanes ? statistic : Statistic(needs_.statistics);
    ReduceStep(reduction, block.at, folded);
    ConvertStep(block.Columns(kRepeatBlocks, needs_.width - kRepeatBlocks), block);
    if (columns > kLanes) return;
  } else {
    ReduceRows(reduction, packed.at, values, Sums(), folding);
  }
  // Spreading writes eight rows at a time, so the others need a copy, or the scalar unit.
  const uint32_t blocks = needs_.width / kRepeatBlocks;
  const uint32_t rest = rows_ % kRepeatBlocks;
  if (folding == Folding::kStripsOrBlocks || (rest != 0 && folding != Folding::kBlocksOfEachStrip))
    return ConvertStep(statistic,
                       SpreadStep(Statistic(needs_.statistics - 1).at, packed, blocks).Flat());
  const uint32_t whole = rows_ - rest;
  if (whole != 0) SpreadStep(statistic.at, packed.Columns(0, whole), blocks);
  if (rest != 0)
    StepByScalars(Function::kDuplicate, Spread(statistic).Rows(whole, rest), nullptr,
                  packed.Columns(whole, rest));
}

View RowTile::Spread(const View& statistic) const {
  if (!in_blocks()) return SpreadStep(sums_, statistic);
  View blocks = View::Dense(statistic.at, kF32, rows_, needs_.width);
  blocks.spread = true;
  return blocks;
}

View RowTile::Read(uint32_t number, RowValues from, Manner manner) const {
  const View statistic = Statistic(number, from);
  in_blocks() ? ConvertStep(statistic, BlocksOf(from.tensor).Flat(), manner)
              : Load(statistic, from);
  return statistic;
}

void RowTile::Load(const View& statistic, RowValues from) const {
  const uint64_t step = from.in_blocks ? kBlockBytes : Bytes(from.tensor.type);
  View values = View::Dense(At(from.tensor) + first_ * step, from.tensor.type, 1, rows_);
  if (from.in_blocks || values.at.address % kBlockBytes != 0) {
    const View offsets = View::Dense(sums_, kI32, 1, rows_);
    IndexStep(offsets, 0);
    Step(Function::kMuls, offsets, offsets, static_cast<float>(step));
    const isa::Operand table = std::exchange(values.at, Statistic(needs_.statistics).at);
    GatherStep(values, table, offsets);
  }
  ConvertStep(statistic, values);
}

void RowTile::Store(RowValues to, const View& statistic, Manner manner) const {
  if (!to) return;
  if (in_blocks()) {
    const View blocks = BlocksOf(to.tensor);
    if (blocks.columns == needs_.width) return ConvertStep(blocks.Flat(), statistic, manner);
    const View resized = View::Dense(sums_, kF32, rows_, blocks.columns);
    ConvertStep(resized, Spread(statistic), Manner{Sweep::kBlockColumn});
    return ConvertStep(blocks, resized, manner);
  }
  const ElementType type = to.tensor.type;
  const isa::Operand at = At(to.tensor) + first_ * (to.in_blocks ? kBlockBytes : Bytes(type));
  if (!to.in_blocks && at.address % kBlockBytes == 0)
    return ConvertStep(View::Dense(at, type, 1, rows_), statistic);
  const View values =
      type == kF32 ? statistic : View::Dense(Statistic(needs_.statistics).at, type, 1, rows_);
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
