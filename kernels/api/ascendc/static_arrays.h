// Arrays that a kernel declares in an on-chip memory, as in `__ubuf__ float x[64];`.
#pragma once

#include <cstdint>

// The driver calls this for each such array's offset. `key` tells the array from all others: it is
// placed when a block first reaches it, and keeps that place until the block ends.
extern "C" uint64_t aicsim_place_array(const void* key, uint64_t memory, uint64_t bytes,
                                       uint64_t alignment);

namespace aicsim::ascendc {

class Space;

// Of those that are placed, less the dynamic one.
uint64_t StaticUbBytes();
// Keeps a new TPipe's space clear of the arrays.
void SkipStaticArrays(Space& space);

}  // namespace aicsim::ascendc
