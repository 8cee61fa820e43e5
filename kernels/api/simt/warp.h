// Votes, shuffles and reductions among the active lanes of a warp.
#pragma once

#include "isa/element_type.h"
#include "kernels/api/simt/atomics.h"

namespace aicsim::simt {

enum class Shuffle : uint8_t { kIndex, kUp, kDown, kXor };
enum class Reduction : uint8_t { kAdd, kMax, kMin };

struct Votes {
  uint32_t active;
  uint32_t in_favour;
};

AICSIM_USES(warp) Votes Vote(bool in_favour);
AICSIM_USES(warp) uint64_t ShuffleBits(Shuffle how, uint64_t bits, uint32_t lane, int32_t width);
AICSIM_USES(warp) uint64_t ReduceBits(Reduction how, isa::ElementType type, uint64_t bits);

// A narrower integer travels as an int.
template <class T>
using Shuffled = std::conditional_t<std::is_integral_v<T> && sizeof(T) < sizeof(int), int, T>;

template <class T>
AICSIM_THREAD_FUNCTION Shuffled<T> Shuffling(Shuffle how, T value, uint32_t lane, int32_t width) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle moves at most 8 bytes");
  return FromBits<Shuffled<T>>(ShuffleBits(how, BitsOf(Shuffled<T>(value)), lane, width));
}

template <class T>
AICSIM_THREAD_FUNCTION Shuffled<T> Reducing(Reduction how, T value) {
  using Wide = Shuffled<T>;
  using enum isa::ElementType;
  static_assert(
      Number<Wide> && sizeof(Wide) <= 4 && !Pair16<Wide> && !std::is_same_v<Wide, bfloat16_t>,
      "a warp reduces int32_t, uint32_t, float or half");
  constexpr auto kType = std::is_same_v<Wide, float> ? kF32
                         : !Integer<Wide>            ? kF16
                         : Unsigned<Wide>            ? kU32
                                                     : kI32;
  return FromBits<Wide>(ReduceBits(how, kType, BitsOf(Wide(value))));
}

}  // namespace aicsim::simt

AICSIM_THREAD_FUNCTION int32_t laneid() {
  return static_cast<int32_t>(aicsim_thread_place.thread % aicsim::isa::simt::kWarpSize);
}
AICSIM_THREAD_FUNCTION int32_t lanemask_eq() { return 1 << laneid(); }
AICSIM_THREAD_FUNCTION int32_t lanemask_ge() { return -1 << laneid(); }
AICSIM_THREAD_FUNCTION int32_t lanemask_gt() { return -2 << laneid(); }
AICSIM_THREAD_FUNCTION int32_t lanemask_lt() { return ~lanemask_ge(); }
AICSIM_THREAD_FUNCTION int32_t lanemask_le() { return ~lanemask_gt(); }

AICSIM_THREAD_FUNCTION uint32_t asc_activemask() { return aicsim::simt::Vote(true).active; }
AICSIM_THREAD_FUNCTION uint32_t asc_ballot(int32_t predicate) {
  return aicsim::simt::Vote(predicate != 0).in_favour;
}
AICSIM_THREAD_FUNCTION int32_t asc_any(int32_t predicate) { return asc_ballot(predicate) != 0; }
AICSIM_THREAD_FUNCTION int32_t asc_all(int32_t predicate) { return asc_ballot(!predicate) == 0; }

#define AICSIM_SHUFFLE(name, how, Lane)                                            \
  template <class T>                                                               \
  AICSIM_THREAD_FUNCTION auto name(T var, Lane lane,                               \
                                   int32_t width = aicsim::isa::simt::kWarpSize) { \
    return aicsim::simt::Shuffling(aicsim::simt::Shuffle::how, var, lane, width);  \
  }
#define AICSIM_REDUCE(name, how)                                        \
  template <class T>                                                    \
  AICSIM_THREAD_FUNCTION auto name(T value) {                           \
    return aicsim::simt::Reducing(aicsim::simt::Reduction::how, value); \
  }

AICSIM_SHUFFLE(asc_shfl, kIndex, int32_t)
AICSIM_SHUFFLE(asc_shfl_up, kUp, uint32_t)
AICSIM_SHUFFLE(asc_shfl_down, kDown, uint32_t)
AICSIM_SHUFFLE(asc_shfl_xor, kXor, int32_t)
AICSIM_REDUCE(asc_reduce_add, kAdd)
AICSIM_REDUCE(asc_reduce_max, kMax)
AICSIM_REDUCE(asc_reduce_min, kMin)

#undef AICSIM_SHUFFLE
#undef AICSIM_REDUCE
