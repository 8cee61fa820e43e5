// The element types that C++ lacks: half, bfloat16_t, 4-bit integers and the narrow floats.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/architecture.h"
#include "isa/float16_value.h"
#include "isa/narrow_float.h"

namespace aicsim::ascendc {

// One value in the low half of a byte. Tensors pack two to a byte, the first one low.
struct Int4 {
  Int4() = default;
  constexpr Int4(int32_t value) : storage(value & 0xf) {}
  constexpr operator int8_t() const { return static_cast<int8_t>((storage ^ 8) - 8); }

  uint8_t storage;
};

struct Mx;  // Tags the narrow floats that have scales.

template <class T>
concept NarrowFloat = requires { T::kNarrowType; };

// Tensors of these count halves of a byte.
template <class T>
inline constexpr bool kIsFourBits = std::is_same_v<T, Int4>;
template <NarrowFloat T>
inline constexpr bool kIsFourBits<T> = Bits(T::kNarrowType) == 4;

}  // namespace aicsim::ascendc

using half = aicsim::isa::Float16<false>;
using bfloat16_t = aicsim::isa::Float16<true>;

#ifdef AICSIM_HAS_NARROW_FLOATS
using hifloat8_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kHiF8>;
using float8_e4m3_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E4M3>;
using float8_e5m2_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E5M2>;
using float8_e8m0_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF8E8M0>;
using float4_e2m1x2_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF4E2M1>;
using float4_e1m2x2_t = aicsim::isa::NarrowFloat<aicsim::isa::ElementType::kF4E1M2>;
#endif

namespace AscendC {
using ::bfloat16_t;
using ::half;
}  // namespace AscendC
