// What the tables of the C API are made from. Each function is a template, so that a source
// compiles only those that it calls, and a concept lists the element types that the vendor has.
#pragma once

#include <cstdint>
#include <type_traits>

#include "kernels/api/ascendc/built_ins.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/c_api/types.h"

namespace aicsim::c_api {

template <class T, class... Choices>
concept Is = (std::is_same_v<T, Choices> || ...);

template <class T>
concept Real = Is<T, half, float>;
template <class T>
concept Integer8 = Is<T, int8_t, uint8_t>;
template <class T>
concept Integer16 = Is<T, int16_t, uint16_t>;
template <class T>
concept Integer32 = Is<T, int32_t, uint32_t>;
template <class T>
concept Integer = Integer16<T> || Integer32<T>;
template <class T>
concept Unsigned = Is<T, uint16_t, uint32_t>;
template <class T>
concept Signed = Is<T, int16_t, int32_t>;
template <class T>
concept Arithmetic = Real<T> || Signed<T>;
template <class T>
concept Any16 = Integer16<T> || Is<T, half, bfloat16_t>;
template <class T>
concept Any32 = Integer32<T> || Is<T, float>;
template <class T>
concept Any16Or32 = Any16<T> || Any32<T>;
template <class T>
concept Any = Integer8<T> || Any16Or32<T>;

using intrinsics::vector::BitsOf;
using intrinsics::vector::Scalar;

inline uint32_t OffsetOf(const void* on_chip) {
  return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(on_chip));
}

// Rounded down, as the vendor's copies do without a word.
constexpr uint16_t BlocksIn(uint32_t bytes) {
  return static_cast<uint16_t>(bytes / isa::kBlockBytes);
}

}  // namespace aicsim::c_api

// The head of a function that is a template only to put off its compilation.
#define AICSIM_ON_USE template <int = 0>

// Defines `name`, and `name_sync`, which then waits for every pipe.
#define AICSIM_WITH_SYNC(head, name, parameters, ...) \
  head void name parameters { __VA_ARGS__; }          \
  head void name##_sync parameters {                  \
    __VA_ARGS__;                                      \
    pipe_barrier(PIPE_ALL);                           \
  }

// The same, for each element type T that meets a concept above.
#define AICSIM_FOR_TYPES(Types, name, parameters, ...) \
  template <aicsim::c_api::Types T>                    \
  void name parameters {                               \
    __VA_ARGS__;                                       \
  }
#define AICSIM_FOR_TYPES_WITH_SYNC(Types, name, parameters, ...) \
  AICSIM_WITH_SYNC(template <aicsim::c_api::Types T>, name, parameters, __VA_ARGS__)

// A call that aicsim does not model fails to compile, under its own name.
#define AICSIM_UNSUPPORTED_CALL(name) \
  template <class... Arguments>       \
  int64_t name(const Arguments&...) __attribute__((unavailable("aicsim does not support it")));
