// The element types that C++ lacks: half, bfloat16_t and 4-bit integers.
#pragma once

#include <cstdint>

#include "isa/float16_value.h"

namespace aicsim::ascendc {

// One value in the low half of a byte. Tensors pack two to a byte, the first one low.
struct Int4 {
  Int4() = default;
  constexpr Int4(int32_t value) : storage(value & 0xf) {}
  constexpr operator int8_t() const { return static_cast<int8_t>((storage ^ 8) - 8); }

  uint8_t storage;
};

}  // namespace aicsim::ascendc

using half = aicsim::isa::Float16<false>;
using bfloat16_t = aicsim::isa::Float16<true>;

namespace AscendC {
using ::bfloat16_t;
using ::half;
}  // namespace AscendC
