// sqrt, abs and clz of the scalar unit, without the cost of <cmath>. As templates they give way to
// that header's functions.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/scalar.h"
#include "kernels/api/ascendc/standard_library.h"
#include "models/timing/scalar_operations.h"

namespace aicsim::ascendc {

inline void SpendSquareRoot() {
  if (core::InKernel()) core::Spend({.divides = 1});
}

}  // namespace aicsim::ascendc

template <class T>
  requires std::is_same_v<T, float>
T sqrt(T value) {
  aicsim::ascendc::SpendSquareRoot();
  return __builtin_sqrtf(value);
}

// A pack, so that it also gives way to that header's template for integers.
template <class... T>
  requires(sizeof...(T) == 1 && ((std::is_integral_v<T> || std::is_same_v<T, double>) && ...))
double sqrt(T... value) {
  aicsim::ascendc::SpendSquareRoot();
  return __builtin_sqrt(static_cast<double>(value)...);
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
