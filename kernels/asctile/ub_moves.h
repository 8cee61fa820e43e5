// Transfers into and out of UB. Ordering is the caller's job.
#pragma once

#include "kernels/asctile/tile.h"

namespace aicsim::asctile {

// `pad` has the bits that complete the last block of each row.
void LoadUb(const Tile& dst, const Region& from, std::optional<uint64_t> pad);
// With kAdd, kMax or kMin, the store is atomic.
void StoreUb(const Region& to, const Tile& src, Function function = Function::kNone);
// The part of `src` lands in `dst` from this row and column on.
void CopyUbToL1(const Tile& dst, uint32_t row, uint32_t column, const Tile& src, const Part& part);

}  // namespace aicsim::asctile
