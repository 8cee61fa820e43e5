// A 16-bit float as a C++ value, for kernels and host programs.
#pragma once

#include <cstdint>
#include <type_traits>

#include "isa/float16.h"

namespace aicsim::isa {

// Arithmetic runs in float and rounds back, unless the other operand is a wider float.
// `Tag` tells apart types of one format that a program may overload on.
template <bool kIsBfloat, class Tag = void, bool kClampsIntegers = false>
class Float16 {
  template <class T>
  static constexpr bool kIsNoWider = std::is_same_v<T, Float16> || std::is_integral_v<T>;
  template <class A, class B>
  using Result = std::enable_if_t<kIsNoWider<A> && kIsNoWider<B>, Float16>;

  template <class T>
  static constexpr float Widened(T value) {
    const auto wide = static_cast<float>(value);
    if constexpr (kClampsIntegers && std::is_integral_v<T>) {
      constexpr float kLargest = 65504;
      return wide > kLargest ? kLargest : wide < -kLargest ? -kLargest : wide;
    }
    return wide;
  }

 public:
  Float16() = default;
  template <class T>
    requires std::is_convertible_v<T, float> || std::is_enum_v<T>
  constexpr Float16(T value)
      : bits(kIsBfloat ? FloatToBf16(Widened(value)) : FloatToF16(Widened(value))) {}

  static constexpr Float16 FromBits(uint16_t bits) { return __builtin_bit_cast(Float16, bits); }
  // The same as the host libraries spell it.
  struct from_bits {};
  constexpr Float16(uint16_t raw, from_bits /*tag*/) : bits(raw) {}

  constexpr operator float() const { return kIsBfloat ? Bf16ToFloat(bits) : F16ToFloat(bits); }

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

}  // namespace aicsim::isa
