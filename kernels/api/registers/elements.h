// The element types that only registers compute with.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/narrow_types.h"

namespace AscendC {

template <class T>
struct Complex {
  using EleType = T;

  Complex() : real(0), imag(0) {}
  Complex(T realIn, T imagIn) : real(realIn), imag(imagIn) {}
  template <class U>
    requires std::is_constructible_v<T, U>
  Complex(U realIn) : real(static_cast<T>(realIn)), imag(0) {}

  bool operator==(const Complex& other) const { return real == other.real && imag == other.imag; }

  T real;
  T imag;
};

// Two 4-bit integers, the first one low.
struct int4x2_t {
  uint8_t data;
};

}  // namespace AscendC

using complex32 = AscendC::Complex<half>;
using complex64 = AscendC::Complex<float>;
using AscendC::int4x2_t;
