// printf and assertions in a kernel.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>

#include "kernels/api/ascendc/print_arguments.h"
#include "kernels/api/ascendc/types.h"

namespace aicsim::ascendc {

// Like Print, this works on the host too.
[[noreturn]] void FailAssertion(const char* condition, const char* file, int line,
                                const char* format, PrintArguments arguments);

template <class... Args>
[[noreturn]] void FailAssertion(const char* condition, const char* file, int line,
                                const char* format = "", const Args&... args) {
  FailAssertion(condition, file, line, format, PrintArguments{args...});
}

}  // namespace aicsim::ascendc

// The C library's printf cannot take the 16-bit floats.
template <class... Args>
  requires(AscendC::SupportType<Args, half, bfloat16_t>() || ...)
int printf(const char* format, const Args&... args) {
  return aicsim::ascendc::Print(format, {args...});
}

namespace AscendC {

template <class... Args>
int printf(const char* format, const Args&... args) {
  return aicsim::ascendc::Print(format, {args...});
}

template <class... Args>
int PRINTF(const char* format, const Args&... args) {
  return aicsim::ascendc::Print(format, {args...});
}

[[noreturn]] void Trap();

}  // namespace AscendC

#ifdef NDEBUG
#define ascendc_assert(condition, ...) static_cast<void>(sizeof(!(condition)))
#else
#define ascendc_assert(condition, ...)                                \
  ((condition) ? static_cast<void>(0)                                 \
               : aicsim::ascendc::FailAssertion(#condition, __FILE__, \
                                                __LINE__ __VA_OPT__(, ) __VA_ARGS__))
#endif

// A kernel's assert also takes a message.
#undef assert
#define assert ascendc_assert

// On a board these expand to nothing, so their arguments need not compile. The second argument of
// ASCENDC_ASSERT is its logging.
#ifdef ASCENDC_CPU_DEBUG
#define AICSIM_DEBUG_ASSERT(condition) ascendc_assert(condition)
#else
#define AICSIM_DEBUG_ASSERT(condition)
#endif
#ifndef ASSERT
#define ASSERT(...) AICSIM_DEBUG_ASSERT((__VA_ARGS__))
#endif
#ifndef ASCENDC_ASSERT
#define ASCENDC_ASSERT(condition, ...) AICSIM_DEBUG_ASSERT(condition)
#endif
#ifndef KERNEL_LOG
#define KERNEL_LOG(...)
#endif
