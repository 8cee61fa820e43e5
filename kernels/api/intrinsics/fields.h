// How the intrinsics take their arguments apart.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/operand.h"

namespace aicsim::intrinsics {

// Bits kHigh down to kLow of a packed word, in the narrowest type that holds them.
template <int kHigh, int kLow>
constexpr auto Field(uint64_t word) {
  constexpr int kBits = kHigh - kLow + 1;
  using Wide = std::conditional_t<kBits <= 16, uint16_t, uint32_t>;
  using Narrow = std::conditional_t<kBits == 1, bool, uint8_t>;
  return static_cast<std::conditional_t<kBits <= 8, Narrow, Wide>>(word >> kLow &
                                                                   ((uint64_t{1} << kBits) - 1));
}

// A place in BT, which callers give as a number or as a pointer.
struct Address {
  Address(uint64_t number) : value(number) {}
  template <class T>
  Address(T* pointer) : value(reinterpret_cast<uintptr_t>(pointer)) {}

  uint64_t value;
};

// The high half of an on-chip pointer may carry a second address. Stops the kernel if the pointer
// is into GM instead, which the vendor's compiler would refuse. `l2_control` is 3510's policy for
// GM.
isa::Operand OperandIn(isa::Memory memory, Address at, uint8_t l2_control = 0);

}  // namespace aicsim::intrinsics
