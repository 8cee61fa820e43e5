// The intrinsics that compute on the scalar unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/narrow_types.h"
#include "models/timing/scalar_operations.h"
#include "sim/core_api.h"

namespace aicsim::intrinsics {

enum class ScalarRounding : uint8_t { kToEven, kAwayFromZero, kFloor, kCeiling };

int32_t RoundToInt32(float value, ScalarRounding rounding);
half RoundToOddHalf(float value);

inline void SpendSquareRoot() {
  if (core::InKernel()) core::Spend({.divides = 1});
}

}  // namespace aicsim::intrinsics

// Only the low six bits of an index count.
constexpr uint64_t sbitset0(uint64_t bits, int64_t index) {
  return bits & ~(uint64_t{1} << (index & 63));
}
constexpr uint64_t sbitset1(uint64_t bits, int64_t index) {
  return bits | uint64_t{1} << (index & 63);
}

constexpr int64_t bcnt1(uint64_t bits) { return __builtin_popcountll(bits); }
constexpr int64_t bcnt0(uint64_t bits) { return bcnt1(~bits); }
// The position of the lowest such bit, or -1.
constexpr int64_t sff1(uint64_t bits) { return __builtin_ffsll(static_cast<int64_t>(bits)) - 1; }
constexpr int64_t sff0(uint64_t bits) { return sff1(~bits); }
constexpr int64_t clz(uint64_t bits) { return bits == 0 ? 64 : __builtin_clzll(bits); }
// How many bits after the sign equal it, or -1 if all do.
constexpr int64_t sflbits(int64_t bits) {
  return bits == 0 || bits == -1 ? -1 : __builtin_clrsbll(bits);
}

#define AICSIM_ROUND(name, rounding)                                                              \
  inline int32_t name(float value) {                                                              \
    return aicsim::intrinsics::RoundToInt32(value, aicsim::intrinsics::ScalarRounding::rounding); \
  }
AICSIM_ROUND(conv_f322s32r, kToEven)
AICSIM_ROUND(conv_f322s32a, kAwayFromZero)
AICSIM_ROUND(conv_f322s32f, kFloor)
AICSIM_ROUND(conv_f322s32c, kCeiling)
#undef AICSIM_ROUND
inline half conv_f322f16o(float value) { return aicsim::intrinsics::RoundToOddHalf(value); }

// Not templates, so that they never compete with a library's own min and max.
#define AICSIM_MIN_AND_MAX(T)                         \
  constexpr T min(T a, T b) { return b < a ? b : a; } \
  constexpr T max(T a, T b) { return a < b ? b : a; }
AICSIM_MIN_AND_MAX(int32_t)
AICSIM_MIN_AND_MAX(uint32_t)
AICSIM_MIN_AND_MAX(int64_t)
AICSIM_MIN_AND_MAX(uint64_t)
AICSIM_MIN_AND_MAX(float)
AICSIM_MIN_AND_MAX(double)
#undef AICSIM_MIN_AND_MAX

// sqrt and abs without the cost of <cmath>. As templates they give way to that header's functions.
template <class T>
  requires std::is_same_v<T, float>
T sqrt(T value) {
  aicsim::intrinsics::SpendSquareRoot();
  return __builtin_sqrtf(value);
}

// A pack, so that it also gives way to that header's template for integers.
template <class... T>
  requires(sizeof...(T) == 1 && ((std::is_integral_v<T> || std::is_same_v<T, double>) && ...))
double sqrt(T... value) {
  aicsim::intrinsics::SpendSquareRoot();
  return __builtin_sqrt(static_cast<double>(value)...);
}

template <class T>
  requires std::is_signed_v<T>
constexpr T abs(T value) {
  return value <= 0 ? 0 - value : value;
}
