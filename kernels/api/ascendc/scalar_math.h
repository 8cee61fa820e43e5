// sqrt, abs and clz of the scalar unit, without the cost of <cmath>. As templates they give way to
// that header's functions.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/scalar.h"
#include "kernels/api/ascendc/standard_library.h"
#include "models/timing/scalar_operations.h"

extern "C" double sqrt(double) noexcept;  // Integers go here.

template <class T>
  requires std::is_same_v<T, float>
T sqrt(T value) {
  if (aicsim::core::InKernel()) aicsim::core::Spend({.divides = 1});
  return __builtin_sqrtf(value);
}

template <class T>
  requires std::is_signed_v<T>
constexpr T abs(T value) {
  return value <= 0 ? 0 - value : value;
}

constexpr int64_t clz(uint64_t value) { return AscendC::CountLeadingZero(value); }

namespace AscendC::Std {
using ::abs;
using ::sqrt;
}  // namespace AscendC::Std
