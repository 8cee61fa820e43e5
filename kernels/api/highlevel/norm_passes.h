// The passes of the forward norms.
#pragma once

#include "kernels/api/highlevel/normalization.h"
#include "kernels/api/highlevel/rows.h"

namespace aicsim::ascendc::vector {

View Whole(Tensor, const NormShape&);
void Average(const RowTile&, const View& mean, const View& matrix, const NormShape&);
// A variance becomes 1 / sqrt(variance + epsilon).
void Invert(const View& variance, const View& scratch, float epsilon);

// Any norm, in the fewest passes.
void Normalize(Call&, const Norm&);

// These do the work of the vendor's memory-based versions, on `at_once` rows at a time.
void NormalizeByRms(Call&, const Norm&, uint32_t at_once, bool basic_block);
// LayerNorm over B, S and H, whose statistics fill whole matrices.
void NormalizeByMatrices(Call&, const Norm&, uint32_t at_once);
// With given statistics, which the scalar unit hands to each row.
void NormalizeByScalars(Call&, const Norm&);
// Finds all statistics, and then normalises by scalars.
void NormalizeInTwoPasses(Call&, const Norm&, uint32_t at_once);

}  // namespace aicsim::ascendc::vector
