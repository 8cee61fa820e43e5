// Integer arithmetic for tilings. A divisor of 0 gives a result, as with the toolkit's.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

namespace Ops::Base {

// Towards zero.
template <std::integral T>
constexpr T FloorDiv(T x, T y) {
  return y == 0 ? x : x / y;
}

template <std::integral T>
constexpr T CeilDiv(T x, T y) {
  if (y == 0) return x;
  const bool rounded_down = x % y != 0 && (x > 0) == (y > 0);
  return x / y + rounded_down;
}

template <std::integral T>
constexpr T FloorAlign(T x, T align) {
  return FloorDiv(x, align) * align;
}

// Saturates.
template <std::integral T>
constexpr T CeilAlign(T x, T align) {
  T result = 0;
  const bool overflows = __builtin_mul_overflow(CeilDiv(x, align), align, &result);
  return overflows ? std::numeric_limits<T>::max() : result;
}

template <std::floating_point T>
bool IsFloatEqual(T a, T b) {
  return a == b || std::abs(a - b) <= std::numeric_limits<T>::epsilon();
}

// The greatest power of two up to `n`; 1 for 0.
constexpr uint64_t LastPow2(uint64_t n) { return uint64_t{1} << (63 - __builtin_clzll(n | 1)); }

struct SplitResult {
  int32_t splitCount = 0;
  int64_t splitFactor = 0;
  int64_t splitTailFactor = 0;  // The last piece's length.
};

// Both are false unless the numbers are positive. By factor, a single piece counts as the tail.
bool SplitIntoEqualByParts(int64_t splitLen, int32_t parts, SplitResult& splitResult);
bool SplitIntoEqualByFactor(int64_t splitLen, int32_t factor, SplitResult& splitResult);

}  // namespace Ops::Base
