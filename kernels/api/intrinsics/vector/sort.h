// The intrinsics that sort pairs of a score and an index.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

namespace aicsim::intrinsics::vector {

AICSIM_USES(vector)
void SortGroups(Elements dst, const void* scores, const void* indices, uint8_t repeats);
// Of four lists. The lengths take 16 bits each.
AICSIM_USES(vector)
void Merge(Elements dst, const void* const* lists, uint64_t lengths, uint8_t repeats,
           uint8_t valid_bits, bool stop_when_exhausted);

}  // namespace aicsim::intrinsics::vector

template <class T>
void vbitsort(T* dst, const T* scores, const uint32_t* indices, uint8_t repeat) {
  aicsim::intrinsics::vector::SortGroups(dst, scores, indices, repeat);
}

// From the low end of `config`: 8 bits of repeats, 4 of valid lists, and ifExhaustedSuspension.
template <class T>
void vmrgsort4(T* dst, T* const* lists, uint64_t lengths, uint64_t config) {
  const uint8_t valid_bits = config >> 8 & 15;
  const void* valid[4] = {};
  for (int i = 0; i < 4; ++i) {
    if ((valid_bits >> i & 1) != 0) valid[i] = lists[i];
  }
  aicsim::intrinsics::vector::Merge(dst, valid, lengths, config & 255, valid_bits,
                                    (config >> 12 & 1) != 0);
}
template <class T>
void vmrgsort4(T* dst, T* const* lists, uint8_t repeat, uint16_t length0, uint16_t length1,
               uint16_t length2, uint16_t length3, bool ifExhaustedSuspension, uint8_t validBit) {
  vmrgsort4(dst, lists,
            length0 | uint64_t{length1} << 16 | uint64_t{length2} << 32 | uint64_t{length3} << 48,
            repeat | (validBit & 15U) << 8 | uint64_t{ifExhaustedSuspension} << 12);
}
