// printf and assertions in a kernel.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <initializer_list>

#include "kernels/api/ascendc/types.h"

namespace aicsim::ascendc {

// Arguments keep their type, so that a format which does not match them still prints their value.
struct PrintArgument {
  enum class Kind : uint8_t { kSigned, kUnsigned, kFloat, kPointer, kText };

  template <class T>
  PrintArgument(const T& value) {
    if constexpr (std::is_floating_point_v<T> || AscendC::SupportType<T, half, bfloat16_t>()) {
      kind = Kind::kFloat;
      real = value;
    } else if constexpr (std::is_pointer_v<std::decay_t<T>> || std::is_null_pointer_v<T>) {
      kind = std::is_convertible_v<const T&, const char*> ? Kind::kText : Kind::kPointer;
      bits = reinterpret_cast<uintptr_t>(value);
    } else {
      kind = std::is_unsigned_v<T> ? Kind::kUnsigned : Kind::kSigned;
      bits = static_cast<uint64_t>(static_cast<int64_t>(value));
      is_wide = sizeof(T) > sizeof(int) || std::is_empty_v<T>;
    }
  }

  Kind kind;
  bool is_wide = true;
  uint64_t bits = 0;
  double real = 0;
};

using PrintArguments = std::initializer_list<PrintArgument>;

// Both work on the host too, where a program's own calls may land through `using namespace`.
int Print(const char* format, PrintArguments arguments);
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
