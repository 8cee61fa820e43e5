// NumericLimits: a type's extreme values, as scalars or filled into a tensor.
#pragma once

#include <cstdint>
#include <limits>

#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/vector/api.h"

namespace AscendC {

template <class T>
class NumericLimits {
  static constexpr bool kIsHalf = std::is_same_v<T, half>;
  static constexpr bool kIsBfloat = std::is_same_v<T, bfloat16_t>;
  using Standard = std::numeric_limits<std::conditional_t<kIsHalf || kIsBfloat, float, T>>;

  // A bfloat16 limit is the upper half of float's.
  template <class Value>
  static constexpr T Pick(Value standard, uint16_t half_bits) {
    if constexpr (kIsHalf) {
      return T::FromBits(half_bits);
    } else if constexpr (kIsBfloat) {
      const auto bits = __builtin_bit_cast(uint32_t, standard);
      return T::FromBits(bits == 1 ? 1 : bits >> 16);
    } else {
      return standard;
    }
  }
  template <class Value>
  static constexpr T PickFloat(Value standard, uint16_t half_bits) {
    static_assert(!std::is_integral_v<T>, "only floating-point types have this limit");
    return Pick(standard, half_bits);
  }

 public:
  static constexpr T Max() { return Pick(Standard::max(), 0x7bff); }
  static constexpr T Lowest() { return Pick(Standard::lowest(), 0xfbff); }
  static constexpr T Min() { return Pick(Standard::min(), 0x0400); }
  static constexpr T Infinity() { return PickFloat(Standard::infinity(), 0x7c00); }
  static constexpr T NegativeInfinity() { return -Infinity(); }
  static constexpr T QuietNaN() { return PickFloat(Standard::quiet_NaN(), 0x7e00); }
  static constexpr T SignalingNaN() { return PickFloat(Standard::signaling_NaN(), 0x7d00); }
  static constexpr T DeNormMin() { return PickFloat(Standard::denorm_min(), 0x0001); }

  using Tensor = const LocalTensor<T>&;
  static void Max(Tensor dst, uint32_t count) { Duplicate(dst, Max(), count); }
  static void Lowest(Tensor dst, uint32_t count) { Duplicate(dst, Lowest(), count); }
  static void Min(Tensor dst, uint32_t count) { Duplicate(dst, Min(), count); }
  static void Infinity(Tensor dst, uint32_t count) { Duplicate(dst, Infinity(), count); }
  static void NegativeInfinity(Tensor dst, uint32_t count) {
    Duplicate(dst, NegativeInfinity(), count);
  }
  static void QuietNaN(Tensor dst, uint32_t count) { Duplicate(dst, QuietNaN(), count); }
  static void SignalingNaN(Tensor dst, uint32_t count) { Duplicate(dst, SignalingNaN(), count); }
  static void DeNormMin(Tensor dst, uint32_t count) { Duplicate(dst, DeNormMin(), count); }
};

}  // namespace AscendC
