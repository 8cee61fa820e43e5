// AscendC::Simt, the C++ spelling of what threads call.
#pragma once

#include "kernels/api/ascendc/clock.h"
#include "kernels/api/ascendc/print.h"
#include "kernels/api/simt/sync.h"
#include "kernels/api/simt/warp.h"

namespace AscendC::Simt {

using Dim3 = cce::dim3;
using AscendC::printf;
using AscendC::PRINTF;

template <auto kFunction, class... Arguments>
void VF_CALL(Dim3 size, Arguments&&... arguments) {
  cce::async_invoke<kFunction>(size, arguments...);
}

template <int32_t kDimension>
constexpr uint32_t Along(const Dim3& size) {
  static_assert(kDimension >= 0 && kDimension < 3, "the dimension is 0, 1 or 2");
  return kDimension == 0 ? size.x : kDimension == 1 ? size.y : size.z;
}

template <int32_t kDimension = 0>
AICSIM_THREAD_FUNCTION uint32_t GetThreadNum() {
  return Along<kDimension>(aicsim_thread_place.block_size);
}
template <int32_t kDimension = 0>
AICSIM_THREAD_FUNCTION uint32_t GetThreadIdx() {
  return Along<kDimension>(aicsim_thread_place.thread_index);
}
AICSIM_THREAD_FUNCTION uint32_t GetBlockIdx() { return aicsim_thread_place.block_index.x; }
AICSIM_THREAD_FUNCTION uint32_t GetBlockNum() { return aicsim_thread_place.grid_size.x; }
constexpr int32_t GetWarpSize() { return aicsim::isa::simt::kWarpSize; }

// `dividend / divisor`, by the multiplier and the shift that stand for the divisor.
template <aicsim::simt::Unsigned T>
AICSIM_THREAD_FUNCTION T UintDiv(T dividend, T magic, T shift) {
  using Wide = std::conditional_t<sizeof(T) == sizeof(uint32_t), uint64_t, __uint128_t>;
  const auto high = static_cast<T>(Wide{dividend} * magic >> 8 * sizeof(T));
  return static_cast<T>(high + dividend) >> shift;
}

#define AICSIM_SPELLING(name, function)                      \
  template <class T, class... Others>                        \
  AICSIM_THREAD_FUNCTION T name(T first, Others... others) { \
    return function(first, others...);                       \
  }
#define AICSIM_ATOMIC_SPELLING(name, function)                           \
  template <class T, class... Values>                                    \
  AICSIM_THREAD_FUNCTION T name(volatile T* address, Values... values) { \
    return function(address, values...);                                 \
  }

AICSIM_ATOMIC_SPELLING(AtomicAdd, asc_atomic_add)
AICSIM_ATOMIC_SPELLING(AtomicSub, asc_atomic_sub)
AICSIM_ATOMIC_SPELLING(AtomicExch, asc_atomic_exch)
AICSIM_ATOMIC_SPELLING(AtomicMax, asc_atomic_max)
AICSIM_ATOMIC_SPELLING(AtomicMin, asc_atomic_min)
AICSIM_ATOMIC_SPELLING(AtomicInc, asc_atomic_inc)
AICSIM_ATOMIC_SPELLING(AtomicDec, asc_atomic_dec)
AICSIM_ATOMIC_SPELLING(AtomicCas, asc_atomic_cas)
AICSIM_ATOMIC_SPELLING(AtomicAnd, asc_atomic_and)
AICSIM_ATOMIC_SPELLING(AtomicOr, asc_atomic_or)
AICSIM_ATOMIC_SPELLING(AtomicXor, asc_atomic_xor)
AICSIM_SPELLING(WarpShflSync, asc_shfl)
AICSIM_SPELLING(WarpShflUpSync, asc_shfl_up)
AICSIM_SPELLING(WarpShflDownSync, asc_shfl_down)
AICSIM_SPELLING(WarpShflXorSync, asc_shfl_xor)
AICSIM_SPELLING(WarpReduceAddSync, asc_reduce_add)
AICSIM_SPELLING(WarpReduceMaxSync, asc_reduce_max)
AICSIM_SPELLING(WarpReduceMinSync, asc_reduce_min)

#undef AICSIM_SPELLING
#undef AICSIM_ATOMIC_SPELLING

AICSIM_THREAD_FUNCTION int32_t WarpAllSync(int32_t predicate) { return asc_all(predicate); }
AICSIM_THREAD_FUNCTION int32_t WarpAnySync(int32_t predicate) { return asc_any(predicate); }
AICSIM_THREAD_FUNCTION uint32_t WarpBallotSync(int32_t predicate) { return asc_ballot(predicate); }
AICSIM_THREAD_FUNCTION uint32_t WarpActiveMask() { return asc_activemask(); }
// Whether all active lanes agree.
AICSIM_THREAD_FUNCTION int32_t Uni(int32_t predicate) {
  const aicsim::simt::Votes votes = aicsim::simt::Vote(predicate != 0);
  return votes.in_favour == 0 || votes.in_favour == votes.active;
}
AICSIM_THREAD_FUNCTION void ThreadBarrier() { asc_syncthreads(); }
AICSIM_THREAD_FUNCTION void ThreadFence() { asc_threadfence(); }

}  // namespace AscendC::Simt
