// Arithmetic on the scalar unit: rounding up, counting bits and converting single values.
#pragma once

#include <cstdint>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/ascendc/vector/api.h"
#include "kernels/api/intrinsics/scalar.h"

namespace AscendC {

constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return aicsim::CeilDiv(a, b); }
constexpr uint32_t ConstCeil(uint32_t a, uint32_t b) { return aicsim::CeilDiv(a, b); }
constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return aicsim::CeilDiv(a, b); }
constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return aicsim::RoundUp(a, b); }
constexpr int32_t CeilDivision(int32_t num1, int32_t num2) {
  return num2 == 0 ? 0 : aicsim::CeilDiv(num1, num2);
}

template <int countValue>
constexpr int64_t GetBitCount(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "a bit is 0 or 1");
  return countValue == 1 ? bcnt1(valueIn) : bcnt0(valueIn);
}

// The position of the lowest bit that equals countValue, or -1.
template <int countValue>
constexpr int64_t GetSFFValue(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "a bit is 0 or 1");
  return countValue == 1 ? sff1(valueIn) : sff0(valueIn);
}

constexpr int64_t CountLeadingZero(uint64_t valueIn) { return clz(valueIn); }

constexpr int64_t CountBitsCntSameAsSignBit(int64_t valueIn) { return sflbits(valueIn); }

// Granlund and Montgomery's: n / divisor is (n + the high half of n * magic) >> shift.
template <class T>
constexpr void GetUintDivMagicAndShift(T& magic, T& shift, T divisor) {
  static_assert(std::is_same_v<T, uint32_t> || std::is_same_v<T, uint64_t>,
                "GetUintDivMagicAndShift takes uint32_t or uint64_t");
  shift = 64 - CountLeadingZero(uint64_t{divisor} - 1);
  magic = (((__uint128_t{1} << shift) - divisor) << 8 * sizeof(T)) / divisor + 1;
}

template <int countValue>
constexpr int64_t ScalarGetCountOfValue(uint64_t valueIn) {
  return GetBitCount<countValue>(valueIn);
}
template <int countValue>
constexpr int64_t ScalarGetSFFValue(uint64_t valueIn) {
  return GetSFFValue<countValue>(valueIn);
}
constexpr int64_t ScalarCountLeadingZero(uint64_t valueIn) { return CountLeadingZero(valueIn); }

template <class T, class U, RoundMode roundMode>
U Cast(T valueIn) {
  using enum RoundMode;
  static_assert(std::is_same_v<T, float>, "the scalar Cast converts from float");
  if constexpr (std::is_same_v<U, half>) {
    static_assert(roundMode == CAST_ODD, "the scalar Cast to half has only CAST_ODD");
    return conv_f322f16o(valueIn);
  } else {
    static_assert(std::is_same_v<U, int32_t>, "the scalar Cast converts to half or int32_t");
    static_assert(roundMode == CAST_RINT || roundMode == CAST_ROUND || roundMode == CAST_FLOOR ||
                      roundMode == CAST_CEIL,
                  "the scalar Cast to int32_t has CAST_RINT, CAST_ROUND, CAST_FLOOR and CAST_CEIL");
    return roundMode == CAST_RINT    ? conv_f322s32r(valueIn)
           : roundMode == CAST_ROUND ? conv_f322s32a(valueIn)
           : roundMode == CAST_FLOOR ? conv_f322s32f(valueIn)
                                     : conv_f322s32c(valueIn);
  }
}

template <class T, class U, RoundMode roundMode>
U ScalarCast(T valueIn) {
  return Cast<T, U, roundMode>(valueIn);
}

constexpr bfloat16_t ToBfloat16(float fVal) { return fVal; }
constexpr float ToFloat(bfloat16_t bVal) { return bVal; }
constexpr bfloat16_t Cast(float fVal) { return fVal; }
constexpr float Cast(bfloat16_t bVal) { return bVal; }
template <aicsim::ascendc::NarrowFloat T, class U = float>
U Cast(T bVal) {
  return bVal;
}
template <aicsim::ascendc::NarrowFloat T, class U = float>
U ToFloat(T bVal) {
  return bVal;
}

}  // namespace AscendC
