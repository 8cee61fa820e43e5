// Ways to reduce the rows or columns of a matrix. They differ in time and in the order of a sum,
// and each function takes the one whose passes the vendor's version makes.
#pragma once

#include "kernels/api/highlevel/steps.h"

namespace aicsim::ascendc::vector {

// A strip is a repeat of every row.
enum class Folding : uint8_t {
  kCheapest,
  kStrips,          // Strips are combined, and then reduced by blocks.
  kBlocks,          // First, eight repeats of a long row are reduced by blocks into one.
  kStripsOrBlocks,  // kBlocks for long rows, and else kStrips on a copy.
  kBlocksOfEachStrip,
};
inline constexpr uint32_t kLeastFoldedByBlocks = 512;

// These take floats. `sums` is scratch of a repeat for each row, and `dst` gets packed results.
void ReduceRows(Reduction, const isa::Operand& dst, const View& matrix, const View& sums, Folding);
// Returns a repeat for each row, which is still to be reduced. Rows have at least that much.
View FoldRows(Reduction, const View& matrix, const View& sums, Folding);
// Combines the columns from `first` on into `sums`, in strips as wide as that.
void FoldStrips(Reduction, const View& sums, const View& matrix, uint32_t first);
// One row after another, into its own first repeat. Returns those.
View FoldInPlace(Reduction, const View& matrix);
// By pairs. `work` has room for the matrix.
void HalveRows(const isa::Operand& dst, const View& matrix, const isa::Operand& work);

// These also take halves.
// Reduces one row's repeats, then their results, and so on. `work` may be the matrix's start.
void SumRowByRow(const View& dst, const View& matrix, const isa::Operand& work);
// `pieces` has a block or a repeat for each row.
void CombineRowPieces(Reduction, const isa::Operand& dst, const View& matrix, const View& pieces);
// Combines the halves of a dense matrix until one row is left. `work` may be the matrix.
void HalveColumns(Function combine, const View& dst, const View& matrix, const View& work);

}  // namespace aicsim::ascendc::vector
