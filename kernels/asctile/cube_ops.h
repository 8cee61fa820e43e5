// What the cube core does with tiles, on the tile components of kernels/gemm. Ordering is the
// caller's job.
#pragma once

#include "kernels/asctile/tile.h"

namespace aicsim::asctile {

// What the region leaves out becomes zero, so that a short K adds nothing to a product.
void LoadL1(const Tile& dst, const Region& from);
// Into L0A, L0B or BT.
void CopyFromL1(const Tile& dst, const Tile& src, const Part& part);
// With the MX scales that start at `first` in `scales`.
void CopyScaledFromL1(const Tile& dst, const Tile& src, const Part& part, const Tile& scales,
                      const Shape& first);
// `bias` may be null. It counts only for the first product.
void Multiply(const Tile& c, const Tile& a, const Tile& b, bool first, const Tile* bias, bool hf32);
void StoreL0c(const Region& to, const Tile& src);
// Into L1, or into the UB of a vector core.
void CopyFromL0c(const Tile& dst, const Tile& src, const Part& part, int vector_core);

}  // namespace aicsim::asctile
