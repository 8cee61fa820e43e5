// A thread's conversions, on the vector unit's rules. To an integer they always saturate.
#pragma once

#include "isa/vector/functions.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/simt/atomics.h"

namespace aicsim::simt {

using isa::vector::Rounding;

// Between one float type and itself, it rounds to a whole number.
uint64_t ConvertBits(isa::ElementType to, isa::ElementType from, Rounding rounding, bool saturate,
                     uint64_t bits);

template <class T>
constexpr isa::ElementType TypeOf() {
  // kElementType knows the 64-bit integers only as `long`.
  using Long = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
  return ascendc::kElementType<
      std::conditional_t<Integer<T> && sizeof(T) == sizeof(Long), Long, T>>;
}

template <class To, Rounding kRounding = Rounding::kRint, bool kSaturates = false, class From>
AICSIM_THREAD_FUNCTION To Convert(From value) {
  if constexpr (requires { value.y; }) {
    using Element = decltype(To::x);
    return {Convert<Element, kRounding, kSaturates>(value.x),
            Convert<Element, kRounding, kSaturates>(value.y)};
  } else if constexpr (IsNearestEven(kRounding) && !kSaturates && !std::is_same_v<To, From> &&
                       isa::IsFloat(TypeOf<To>()) && sizeof(To) > 1) {
    return static_cast<To>(static_cast<float>(value));
  } else {
    return FromBits<To>(
        ConvertBits(TypeOf<To>(), TypeOf<From>(), kRounding, kSaturates, BitsOf(value)));
  }
}

}  // namespace aicsim::simt

// The tables of conversions. A name ends in its rounding, and then in `_sat` if it saturates.
#define AICSIM_SIMT_CAST(name, From, To, rounding, saturates)                             \
  template <int = 0>                                                                      \
  AICSIM_THREAD_FUNCTION To name(From value) {                                            \
    return aicsim::simt::Convert<To, aicsim::simt::Rounding::rounding, saturates>(value); \
  }
#define AICSIM_SIMT_PLAIN(name, From, To, rounding) \
  AICSIM_SIMT_CAST(name, From, To, rounding, false)
#define AICSIM_SIMT_SAT(name, From, To, rounding) \
  AICSIM_SIMT_PLAIN(name, From, To, rounding) AICSIM_SIMT_CAST(name##_sat, From, To, rounding, true)
#define AICSIM_SIMT_ROUNDED(overflow, name, From, To)            \
  AICSIM_SIMT_##overflow(name##_rn, From, To, kRint)             \
      AICSIM_SIMT_##overflow(name##_rna, From, To, kRound)       \
          AICSIM_SIMT_##overflow(name##_rd, From, To, kFloor)    \
              AICSIM_SIMT_##overflow(name##_ru, From, To, kCeil) \
                  AICSIM_SIMT_##overflow(name##_rz, From, To, kTrunc)
// Those of a float type with itself and with the integers. `overflow` is of those from 32 bits.
#define AICSIM_SIMT_WHOLE(name, T, overflow)                        \
  AICSIM_SIMT_ROUNDED(PLAIN, __##name##2##name, T, T)               \
  AICSIM_SIMT_ROUNDED(PLAIN, __##name##2int, T, int)                \
  AICSIM_SIMT_ROUNDED(PLAIN, __##name##2uint, T, unsigned)          \
  AICSIM_SIMT_ROUNDED(PLAIN, __##name##2ll, T, long long)           \
  AICSIM_SIMT_ROUNDED(PLAIN, __##name##2ull, T, unsigned long long) \
  AICSIM_SIMT_ROUNDED(overflow, __int2##name, int, T)               \
  AICSIM_SIMT_ROUNDED(overflow, __uint2##name, unsigned, T)         \
  AICSIM_SIMT_ROUNDED(PLAIN, __ll2##name, long long, T)             \
  AICSIM_SIMT_ROUNDED(PLAIN, __ull2##name, unsigned long long, T)
