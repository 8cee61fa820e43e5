#include "kernels/api/highlevel/folds.h"

#include <algorithm>
#include <bit>

namespace aicsim::ascendc::vector {
namespace {

using isa::vector::Group;
using isa::vector::kRepeatBlocks;
using isa::vector::LanesOf;

constexpr ElementType kF32 = ElementType::kF32;
constexpr uint32_t kLanes = LanesOf(kF32);

// Combines a row's whole repeats from column `first` on into `sum`, in one instruction.
void FoldRow(Reduction reduction, const View& sum, const View& row, uint32_t first, Manner manner) {
  const uint32_t repeats = (row.columns - first) / kLanes;
  AccumulateStep(FunctionOf(reduction), sum,
                 View::Dense(row.Columns(first, 1).at, kF32, repeats, kLanes), manner);
}

// Two passes over blocks are faster than one over repeats, whose results each fill part of a block.
void ReduceByBlocks(Reduction reduction, const isa::Operand& dst, const View& repeats,
                    const isa::Operand& work) {
  CondenseStep(reduction, Group::kBlock, dst,
               CondenseStep(reduction, Group::kBlock, work, repeats));
}

void ReduceBlocksOfEachStrip(Reduction reduction, const isa::Operand& dst, const View& matrix,
                             const View& sums) {
  const View totals = sums.Flat().Columns(0, matrix.rows * kRepeatBlocks);
  const View part = sums.Flat().Columns(totals.columns, totals.columns);
  uint32_t done = 0;
  for (; done + kLanes <= matrix.columns; done += kLanes) {
    CondenseStep(reduction, Group::kBlock, part.at, matrix.Columns(done, kLanes));
    done == 0 ? ConvertStep(totals, part) : Step(FunctionOf(reduction), totals, totals, part);
  }
  const View results = View::Dense(dst, kF32, 1, matrix.rows);
  if (done != 0) CondenseStep(reduction, Group::kBlock, dst, totals);
  if (done == matrix.columns) return;
  ReduceStep(reduction, part.at, matrix.Columns(done, matrix.columns - done));
  done == 0 ? ConvertStep(results, part) : Step(FunctionOf(reduction), results, results, part);
}

}  // namespace

void FoldStrips(Reduction reduction, const View& sums, const View& matrix, uint32_t first) {
  for (; first < matrix.columns; first += sums.columns) {
    const View part = sums.Columns(0, std::min(sums.columns, matrix.columns - first));
    const bool is_block = Bytes(part.type, part.columns) == isa::kBlockBytes;
    Step(FunctionOf(reduction), part, part, matrix.Columns(first, part.columns),
         {is_block ? Sweep::kBlockColumn : Sweep::kFewest});
  }
}

View FoldRows(Reduction reduction, const View& matrix, const View& sums, Folding folding) {
  const uint32_t strips = matrix.columns / kLanes;
  if (matrix.columns == kLanes && folding != Folding::kStripsOrBlocks) return matrix;
  const bool by_blocks = matrix.columns >= kLeastFoldedByBlocks &&
                         isa::IsAnyOf(folding, Folding::kBlocks, Folding::kStripsOrBlocks);
  uint32_t done = by_blocks ? kLeastFoldedByBlocks : std::min(strips, 2U) * kLanes;
  if (by_blocks) {
    for (uint32_t row = 0; row < matrix.rows; ++row)
      CondenseStep(reduction, Group::kBlock, sums.Rows(row, 1).at,
                   matrix.Rows(row, 1).Columns(0, done), kNoWait);
    AwaitSteps();
  } else if (strips > 1) {
    Step(FunctionOf(reduction), sums, matrix.Columns(0, kLanes), matrix.Columns(kLanes, kLanes));
  } else {
    ConvertStep(sums, matrix.Columns(0, kLanes));
  }
  if (by_blocks || strips >= matrix.rows) {
    for (uint32_t row = 0; row < matrix.rows; ++row)
      FoldRow(reduction, sums.Rows(row, 1), matrix.Rows(row, 1), done, kNoWait);
    AwaitSteps();
    done = strips * kLanes;
  }
  FoldStrips(reduction, sums, matrix, done);
  return sums;
}

void ReduceRows(Reduction reduction, const isa::Operand& dst, const View& matrix, const View& sums,
                Folding folding) {
  if (folding == Folding::kBlocksOfEachStrip)
    return ReduceBlocksOfEachStrip(reduction, dst, matrix, sums);
  if (matrix.columns < kLanes) return ReduceStep(reduction, dst, matrix);
  const View folded = FoldRows(reduction, matrix, sums, folding);
  if (folding == Folding::kCheapest) return ReduceStep(reduction, dst, folded);
  ReduceByBlocks(reduction, dst, folded, sums.at);
}

View FoldInPlace(Reduction reduction, const View& matrix) {
  if (matrix.columns <= kLanes) return matrix;
  for (uint32_t index = 0; index < matrix.rows; ++index) {
    const View row = matrix.Rows(index, 1);
    FoldRow(reduction, row.Columns(0, kLanes), row, kLanes, {});
    FoldStrips(reduction, row.Columns(0, kLanes), row, row.columns / kLanes * kLanes);
  }
  return matrix.Columns(0, kLanes);
}

void HalveRows(const isa::Operand& dst, const View& matrix, const isa::Operand& work) {
  constexpr Reduction kSum = Reduction::kSum;
  if (matrix.columns == kRepeatBlocks) {
    CondenseStep(kSum, Group::kBlock, dst, matrix);
    return;
  }
  if (matrix.columns <= kLanes) return ReduceStep(kSum, dst, matrix);
  View sums = View::Dense(work, kF32, matrix.rows, std::bit_floor(matrix.columns - 1));
  ConvertStep(sums, matrix.Columns(0, sums.columns),
              Manner{sums.columns > 2 * kLanes ? Sweep::kRow : Sweep::kFewest});
  FoldStrips(kSum, sums, matrix, sums.columns);
  for (sums = sums.Flat(); sums.columns > matrix.rows * kLanes;)
    sums = CondenseStep(kSum, Group::kPair, work, sums);
  ReduceByBlocks(kSum, dst, sums, work);
}

void SumRowByRow(const View& dst, const View& matrix, const isa::Operand& work) {
  for (uint32_t row = 0; row < matrix.rows; ++row) {
    View terms = matrix.Rows(row, 1);
    while (terms.columns > LanesOf(terms.type))
      terms = CondenseStep(Reduction::kSum, Group::kRepeat, work, terms);
    ReduceStep(Reduction::kSum, dst.Columns(row, 1).at, terms);
  }
}

void CombineRowPieces(Reduction reduction, const isa::Operand& dst, const View& matrix,
                      const View& pieces) {
  if (matrix.columns < pieces.columns) return ReduceStep(reduction, dst, matrix);
  if (pieces.columns < LanesOf(matrix.type)) {
    const bool is_one_block = matrix.columns == pieces.columns;
    if (!is_one_block) ConvertStep(pieces, matrix, Manner{Sweep::kBlockColumn});
    FoldStrips(reduction, pieces, matrix, pieces.columns);
    CondenseStep(reduction, Group::kBlock, dst, is_one_block ? matrix : pieces);
    return;
  }
  // Where a repeat stride cannot span a row, rows go one by one.
  const uint32_t at_once = matrix.pitch <= UINT8_MAX * isa::kBlockBytes ? matrix.rows : 1;
  for (uint32_t row = 0; row < matrix.rows; row += at_once) {
    ConvertStep(pieces.Rows(row, at_once), matrix.Rows(row, at_once));
    FoldStrips(reduction, pieces.Rows(row, at_once), matrix.Rows(row, at_once), pieces.columns);
  }
  if (matrix.type != kF32) return ReduceStep(reduction, dst, pieces);
  ReduceByBlocks(reduction, dst, pieces, pieces.at);
}

void HalveColumns(Function combine, const View& dst, const View& matrix, const View& work) {
  uint32_t rows = std::bit_floor(matrix.rows);
  View from = matrix;
  if (const uint32_t rest = matrix.rows - rows; rest != 0) {
    ConvertStep(work.Rows(0, rows), matrix.Rows(0, rows));
    Step(combine, work.Rows(0, rest), work, matrix.Rows(rows, rest));
    from = work;
  }
  for (rows /= 2; rows != 0; rows /= 2) {
    Step(combine, work.Rows(0, rows), from, from.Rows(rows, rows));
    from = work;
  }
  ConvertStep(dst, from.Rows(0, 1));
}

}  // namespace aicsim::ascendc::vector
