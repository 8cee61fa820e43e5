// The atomics of SIMT threads, on UB or GM. Each returns the old value.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"
#include "kernels/api/simt/keywords.h"

namespace aicsim::simt {

template <class T>
concept Integer = std::is_integral_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);
template <class T>
concept Unsigned = Integer<T> && std::is_unsigned_v<T>;
template <class T>
concept Float16 = std::is_same_v<T, half> || std::is_same_v<T, bfloat16_t>;
template <class T>
concept Pair16 = std::is_same_v<T, half2> || std::is_same_v<T, bfloat16x2_t>;
template <class T>
concept Word = Integer<T> || std::is_same_v<T, float> || Pair16<T>;
template <class T>
concept Number = Word<T> || Float16<T>;

using intrinsics::vector::BitsOf;

template <class T>
AICSIM_THREAD_FUNCTION T FromBits(uint64_t bits) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

// `next` makes the new value from the old.
template <class T, class Next>
AICSIM_THREAD_FUNCTION T Update(volatile T* address, Next next,
                                isa::simt::Use use = isa::simt::Use::kAtomic) {
  const T old = FromBits<T>(core::BeginAtomic(address, sizeof(T), use));
  core::EndAtomic(BitsOf(static_cast<T>(next(old))));
  return old;
}

// Integers wrap round.
template <class T>
using Wrapping =
    typename std::conditional_t<Integer<T>, std::make_unsigned<T>, std::decay<T>>::type;

// Of a NaN and a number, the number. Of pairs, element by element.
template <bool kGreater, class T>
constexpr T Extreme(T a, T b) {
  if constexpr (Pair16<T>) {
    return {Extreme<kGreater>(a.x, b.x), Extreme<kGreater>(a.y, b.y)};
  } else {
    return (kGreater ? a < b : b < a) || __builtin_isnan(static_cast<float>(a)) ? b : a;
  }
}

}  // namespace aicsim::simt

#define AICSIM_ATOMIC(name, Concept, result)                                                  \
  template <aicsim::simt::Concept T>                                                          \
  AICSIM_THREAD_FUNCTION T name(volatile T* address, std::type_identity_t<T> value) {         \
    return aicsim::simt::Update(address, [value]([[maybe_unused]] T old) { return result; }); \
  }

AICSIM_ATOMIC(asc_atomic_add, Number, aicsim::simt::Wrapping<T>(old) + value)
AICSIM_ATOMIC(asc_atomic_sub, Word, aicsim::simt::Wrapping<T>(old) - value)
AICSIM_ATOMIC(asc_atomic_exch, Word, value)
AICSIM_ATOMIC(asc_atomic_max, Number, aicsim::simt::Extreme<true>(old, value))
AICSIM_ATOMIC(asc_atomic_min, Number, aicsim::simt::Extreme<false>(old, value))
AICSIM_ATOMIC(asc_atomic_inc, Unsigned, old >= value ? 0 : old + 1)
AICSIM_ATOMIC(asc_atomic_dec, Unsigned, old == 0 || old > value ? value : old - 1)
AICSIM_ATOMIC(asc_atomic_and, Integer, (old & value))
AICSIM_ATOMIC(asc_atomic_or, Integer, old | value)
AICSIM_ATOMIC(asc_atomic_xor, Integer, old ^ value)

#undef AICSIM_ATOMIC

template <aicsim::simt::Word T>
AICSIM_THREAD_FUNCTION T asc_atomic_cas(volatile T* address, std::type_identity_t<T> compare,
                                        std::type_identity_t<T> value) {
  using aicsim::simt::BitsOf;
  return aicsim::simt::Update(
      address, [=](T old) { return BitsOf(old) == BitsOf(compare) ? value : old; },
      aicsim::isa::simt::Use::kCompareAndSwap);
}
