// The element types that C++ lacks: half, bfloat16_t and int4b_t.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/float16.h"

namespace aicsim::ascendc {

// Arithmetic runs in float and rounds back, unless the other operand is a wider float.
template <bool kIsBfloat>
class Float16 {
  template <class T>
  static constexpr bool kIsNoWider = std::is_same_v<T, Float16> || std::is_integral_v<T>;
  template <class A, class B>
  using Result = std::enable_if_t<kIsNoWider<A> && kIsNoWider<B>, Float16>;

 public:
  Float16() = default;
  template <class T>
    requires std::is_convertible_v<T, float> || std::is_enum_v<T>
  constexpr Float16(T value)
      : bits(kIsBfloat ? isa::FloatToBf16(static_cast<float>(value))
                       : isa::FloatToF16(static_cast<float>(value))) {}

  static constexpr Float16 FromBits(uint16_t bits) { return __builtin_bit_cast(Float16, bits); }

  constexpr operator float() const {
    return kIsBfloat ? isa::Bf16ToFloat(bits) : isa::F16ToFloat(bits);
  }

  constexpr Float16 operator-() const { return FromBits(bits ^ 0x8000); }
  constexpr Float16& operator+=(float other) { return *this = float{*this} + other; }
  constexpr Float16& operator-=(float other) { return *this = float{*this} - other; }
  constexpr Float16& operator*=(float other) { return *this = float{*this} * other; }
  constexpr Float16& operator/=(float other) { return *this = float{*this} / other; }

  template <class A, class B>
  friend constexpr Result<A, B> operator+(A a, B b) {
    return Float16(a) += Float16(b);
  }
  template <class A, class B>
  friend constexpr Result<A, B> operator-(A a, B b) {
    return Float16(a) -= Float16(b);
  }
  template <class A, class B>
  friend constexpr Result<A, B> operator*(A a, B b) {
    return Float16(a) *= Float16(b);
  }
  template <class A, class B>
  friend constexpr Result<A, B> operator/(A a, B b) {
    return Float16(a) /= Float16(b);
  }

  uint16_t bits;
};

// One value in the low half of a byte. Tensors pack two to a byte, the first one low.
struct Int4 {
  Int4() = default;
  constexpr Int4(int32_t value) : storage(value & 0xf) {}
  constexpr operator int8_t() const { return static_cast<int8_t>((storage ^ 8) - 8); }

  uint8_t storage;
};

}  // namespace aicsim::ascendc

using half = aicsim::ascendc::Float16<false>;
using bfloat16_t = aicsim::ascendc::Float16<true>;
using int4b_t = aicsim::ascendc::Int4;

namespace AscendC {
using ::bfloat16_t;
using ::half;
using ::int4b_t;
}  // namespace AscendC
