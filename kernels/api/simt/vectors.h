// The short vectors of SIMT code, such as float4 and half2.
#pragma once

#include <cstddef>

#include "isa/narrow_float.h"
#include "kernels/api/ascendc/narrow_types.h"

namespace aicsim::simt {

template <class T>
struct alignas(2 * sizeof(T)) Vector2 {
  T x, y;
};
template <class T>
struct alignas(4 * sizeof(T)) Vector3 {
  T x, y, z;
};
template <class T>
struct alignas(4 * sizeof(T)) Vector4 {
  T x, y, z, w;
};

#define AICSIM_OPERATOR(op)                                           \
  template <class T>                                                  \
  constexpr Vector2<T> operator op(Vector2<T> a, Vector2<T> b) {      \
    return {static_cast<T>(a.x op b.x), static_cast<T>(a.y op b.y)};  \
  }                                                                   \
  template <class T>                                                  \
  constexpr Vector2<T>& operator op##=(Vector2<T>& a, Vector2<T> b) { \
    return a = a op b;                                                \
  }
AICSIM_OPERATOR(+)
AICSIM_OPERATOR(-)
AICSIM_OPERATOR(*)
AICSIM_OPERATOR(/)
#undef AICSIM_OPERATOR

template <class T>
constexpr Vector2<T> operator-(Vector2<T> a) {
  return {static_cast<T>(-a.x), static_cast<T>(-a.y)};
}

// Calls `function` on the first elements of its operands, and then on the second.
template <class Function, class... T>
constexpr auto OnBoth(Function function, Vector2<T>... operands) {
  return Vector2<decltype(function(operands.x...))>{function(operands.x...),
                                                    function(operands.y...)};
}

// They are in a namespace so that a program may still declare these names.
namespace built_in {

#define AICSIM_PAIR(name, T) \
  using name = Vector2<T>;   \
  constexpr name make_##name(T x, T y) { return {x, y}; }
#define AICSIM_VECTORS(name, T)                                         \
  AICSIM_PAIR(name##2, T)                                               \
  using name##3 = Vector3<T>;                                           \
  using name##4 = Vector4<T>;                                           \
  constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; } \
  constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
AICSIM_VECTORS(char, signed char)
AICSIM_VECTORS(uchar, unsigned char)
AICSIM_VECTORS(short, short)
AICSIM_VECTORS(ushort, unsigned short)
AICSIM_VECTORS(int, int)
AICSIM_VECTORS(uint, unsigned)
AICSIM_VECTORS(long, long)
AICSIM_VECTORS(ulong, unsigned long)
AICSIM_VECTORS(longlong, long long)
AICSIM_VECTORS(ulonglong, unsigned long long)
AICSIM_VECTORS(float, float)
AICSIM_PAIR(half2, half)
#undef AICSIM_VECTORS
#undef AICSIM_PAIR

using bfloat16x2_t = Vector2<bfloat16_t>;
using hifloat8x2_t = Vector2<isa::NarrowFloat<isa::ElementType::kHiF8>>;
using float8_e4m3x2_t = Vector2<isa::NarrowFloat<isa::ElementType::kF8E4M3>>;
using float8_e5m2x2_t = Vector2<isa::NarrowFloat<isa::ElementType::kF8E5M2>>;
constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) { return {x, y}; }

// Of a 16-bit float or a pair of them.
#define AICSIM_STEP(op, assignment, T, ...)                            \
  constexpr T& operator op(T & a) { return a assignment __VA_ARGS__; } \
  constexpr T operator op(T& a, int) {                                 \
    const T old = a;                                                   \
    op a;                                                              \
    return old;                                                        \
  }
#define AICSIM_STEPS(T, ...) AICSIM_STEP(++, +=, T, __VA_ARGS__) AICSIM_STEP(--, -=, T, __VA_ARGS__)
AICSIM_STEPS(half, 1)
AICSIM_STEPS(bfloat16_t, 1)
AICSIM_STEPS(half2, half2{1, 1})
AICSIM_STEPS(bfloat16x2_t, bfloat16x2_t{1, 1})
#undef AICSIM_STEPS
#undef AICSIM_STEP

}  // namespace built_in
}  // namespace aicsim::simt
