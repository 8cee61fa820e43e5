// The intrinsics that make an address register, which follows the hardware's loop counters.
#pragma once

#include <cstdint>

#include "kernels/api/registers/types.h"

// The driver puts in its place the iterations done by a loop around the call: at `level` 0 the
// innermost. It looks through the functions that wrap the call, but not out of the vector function.
extern "C" uint32_t aicsim_loop_iteration(uint32_t level) noexcept;

namespace aicsim::intrinsics::reg {

template <uint32_t kLevel>
int64_t Travelled(uint32_t stride) {
  return int64_t{static_cast<int32_t>(stride)} * aicsim_loop_iteration(kLevel);
}

template <class... Inner>
int64_t TravelledInAll(uint32_t outermost, Inner... inner) {
  static_assert(sizeof...(Inner) < 4, "hardware loops nest four deep at most");
  int64_t elements = Travelled<sizeof...(Inner)>(outermost);
  if constexpr (sizeof...(Inner) != 0) elements += TravelledInAll(inner...);
  return elements;
}

inline namespace calls {

// Strides count elements. The last is that of the innermost loop.
#define AICSIM_ADDRESS(name, element_bytes)                \
  template <class... Strides>                              \
  vector_address name(Strides... strides) {                \
    return {TravelledInAll(strides...) * (element_bytes)}; \
  }
AICSIM_ADDRESS(vag_b8, 1)
AICSIM_ADDRESS(vag_b16, 2)
AICSIM_ADDRESS(vag_b32, 4)
#undef AICSIM_ADDRESS

}  // namespace calls
}  // namespace aicsim::intrinsics::reg
