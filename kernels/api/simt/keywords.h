// What the vendor's compiler has built in for SIMT: its keywords and variables, and the call that
// starts a block of threads.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/language.h"
#include "kernels/api/simt/vectors.h"
#include "sim/threads.h"

#define __simt_callee__ __aicore__ __attribute__((annotate("aicsim_simt")))
#define __simt_vf__ __simt_callee__
#define __callee__ __aicore__
#define __shared__
#define __launch_bounds__(...) __attribute__((annotate("aicsim_launch_bounds", (__VA_ARGS__))))
#define __maxnreg__(...) __launch_bounds__(::aicsim::simt::ThreadsWithRegisters(__VA_ARGS__))
#ifndef LAUNCH_BOUND
#define LAUNCH_BOUND(...) __launch_bounds__(__VA_ARGS__)
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

// For the library's functions. Inlined, a call has its user's line.
#define AICSIM_THREAD_FUNCTION [[gnu::always_inline]] inline

extern "C" aicsim::isa::simt::Place aicsim_thread_place;

namespace aicsim::simt {

// They are in a namespace so that a program may still declare these names.
namespace built_in {

using dim3 = isa::simt::Dim3;

inline constexpr const dim3& threadIdx = aicsim_thread_place.thread_index;
inline constexpr const dim3& blockDim = aicsim_thread_place.block_size;
inline constexpr const dim3& blockIdx = aicsim_thread_place.block_index;
inline constexpr const dim3& gridDim = aicsim_thread_place.grid_size;
inline constexpr int32_t warpSize = isa::simt::kWarpSize;

}  // namespace built_in

constexpr uint32_t ThreadsWithRegisters(uint32_t registers) {
  if (registers == 0 || registers > 128) return 0;
  uint32_t threads = isa::simt::kMostThreads;
  for (uint32_t each = 16; each < registers; each *= 2) threads /= 2;
  return threads;
}

AICSIM_USES(vector)
void StartThreads(const AicsimThreadFunction* function, built_in::dim3 size, const void* arguments,
                  size_t bytes);

template <class Call>
void Enter(const void* call) {
  (*static_cast<Call*>(const_cast<void*>(call)))();
}

template <class Function>
struct Signature {
  static constexpr size_t kCount = SIZE_MAX;
};

template <class... Parameters, bool kNoexcept>
struct Signature<void (*)(Parameters...) noexcept(kNoexcept)> {
  static constexpr size_t kCount = sizeof...(Parameters);

  template <auto kFunction>
  static void Start(built_in::dim3 size, std::remove_cvref_t<Parameters>... arguments) {
    auto call = [arguments...]() mutable { kFunction(arguments...); };
    StartThreads(aicsim_thread_function(Enter<decltype(call)>), size, &call, sizeof(call));
  }
};

}  // namespace aicsim::simt

using namespace aicsim::simt::built_in;

[[noreturn]] AICSIM_THREAD_FUNCTION void __trap() {
  aicsim::core::Fail({aicsim::isa::FaultKind::kCrash, "a thread called __trap"});
}

namespace cce {

using aicsim::simt::built_in::dim3;

template <auto kFunction, class... Arguments>
void async_invoke([[maybe_unused]] dim3 size, [[maybe_unused]] Arguments&&... arguments) {
#ifndef __DAV_CUBE__
  aicsim::simt::Signature<decltype(kFunction)>::template Start<kFunction>(size, arguments...);
#endif
}

}  // namespace cce

// A SIMT function takes one argument less than the call has.
template <auto kFunction, class Size = cce::dim3, class... Arguments>
  requires(sizeof...(Arguments) == aicsim::simt::Signature<decltype(kFunction)>::kCount)
void asc_vf_call(Size&& size, Arguments&&... arguments) {
  cce::async_invoke<kFunction>(size, arguments...);
}
