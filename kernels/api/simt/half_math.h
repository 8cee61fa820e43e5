// A thread's functions on half and bfloat16_t, and on pairs of them. They compute in float.
#pragma once

#include "kernels/api/simt/convert.h"
#include "kernels/api/simt/math.h"

namespace aicsim::simt {

// Rounded to odd, so that rounding again to 16 bits is as good as rounding once.
AICSIM_THREAD_FUNCTION float Fused(float a, float b, float c) {
  const double exact = __builtin_fma(a, b, c);
  const auto near = static_cast<float>(exact);
  if (near == exact || !__builtin_isfinite(near)) return near;
  const bool is_beyond = __builtin_fabs(near) > __builtin_fabs(exact);
  return FromBits<float>((BitsOf(near) - (is_beyond ? 1 : 0)) | 1);
}

inline float NanOr(float a, float b, float result) {
  return __builtin_isunordered(a, b) ? __builtin_nanf("") : result;
}
constexpr float Rectified(float x) { return x < 0 ? 0 : x; }

}  // namespace aicsim::simt

#define AICSIM_ON_16                 \
  template <aicsim::simt::Float16 T> \
  AICSIM_THREAD_FUNCTION
#define AICSIM_PAIR aicsim::simt::Vector2<T>
#define AICSIM_SAME std::type_identity_t<T>

#define AICSIM_UNARY(name, pair_name, result) \
  AICSIM_ON_16 T name(T value) {              \
    const float x = value;                    \
    return result;                            \
  }                                           \
  AICSIM_ON_16 AICSIM_PAIR pair_name(AICSIM_PAIR a) { return {name(a.x), name(a.y)}; }
#define AICSIM_MATH(name, result) AICSIM_UNARY(h##name, h2##name, result)
AICSIM_MATH(sin, __builtin_sinf(x))
AICSIM_MATH(cos, __builtin_cosf(x))
AICSIM_MATH(tanh, __builtin_tanhf(x))
AICSIM_MATH(exp, __builtin_expf(x))
AICSIM_MATH(exp2, __builtin_exp2f(x))
AICSIM_MATH(exp10, __builtin_exp10f(x))
AICSIM_MATH(log, __builtin_logf(x))
AICSIM_MATH(log2, __builtin_log2f(x))
AICSIM_MATH(log10, __builtin_log10f(x))
AICSIM_MATH(sqrt, __builtin_sqrtf(x))
AICSIM_MATH(rsqrt, rsqrtf(x))
AICSIM_MATH(rcp, 1 / x)
AICSIM_MATH(floor, __builtin_floorf(x))
AICSIM_MATH(ceil, __builtin_ceilf(x))
AICSIM_MATH(rint, __builtin_rintf(x))
AICSIM_MATH(trunc, __builtin_truncf(x))
AICSIM_UNARY(__habs, __habsx2, __builtin_fabsf(x))
AICSIM_UNARY(__hneg, __hnegx2, -x)
#undef AICSIM_MATH
#undef AICSIM_UNARY

#define AICSIM_BINARY(name, suffix, result)                                      \
  AICSIM_ON_16 T __h##name##suffix(T a, AICSIM_SAME b) {                         \
    const float x = a;                                                           \
    const float y = b;                                                           \
    return result;                                                               \
  }                                                                              \
  AICSIM_ON_16 AICSIM_PAIR __h##name##x2##suffix(AICSIM_PAIR a, AICSIM_PAIR b) { \
    return OnBoth(__h##name##suffix<T>, a, b);                                   \
  }
AICSIM_BINARY(add, , x + y)
AICSIM_BINARY(sub, , x - y)
AICSIM_BINARY(mul, , (x * y))
AICSIM_BINARY(div, , x / y)
AICSIM_BINARY(max, , __builtin_fmaxf(x, y))
AICSIM_BINARY(min, , __builtin_fminf(x, y))
AICSIM_BINARY(max, _nan, aicsim::simt::NanOr(x, y, __builtin_fmaxf(x, y)))
AICSIM_BINARY(min, _nan, aicsim::simt::NanOr(x, y, __builtin_fminf(x, y)))
#undef AICSIM_BINARY

AICSIM_ON_16 T __hfma(T a, AICSIM_SAME b, AICSIM_SAME c) { return aicsim::simt::Fused(a, b, c); }
AICSIM_ON_16 T __hfma_relu(T a, AICSIM_SAME b, AICSIM_SAME c) {
  return aicsim::simt::Rectified(__hfma(a, b, c));
}
AICSIM_ON_16 AICSIM_PAIR __hfmax2(AICSIM_PAIR a, AICSIM_PAIR b, AICSIM_PAIR c) {
  return OnBoth(__hfma<T>, a, b, c);
}
AICSIM_ON_16 AICSIM_PAIR __hfmax2_relu(AICSIM_PAIR a, AICSIM_PAIR b, AICSIM_PAIR c) {
  return OnBoth(__hfma_relu<T>, a, b, c);
}
// a * b + c, as complex numbers.
AICSIM_ON_16 AICSIM_PAIR __hcmadd(AICSIM_PAIR a, AICSIM_PAIR b, AICSIM_PAIR c) {
  return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.x, b.y, __hfma(a.y, b.x, c.y))};
}

AICSIM_ON_16 bool __hisnan(T value) { return __builtin_isnan(float{value}); }
AICSIM_ON_16 bool __hisinf(T value) { return __builtin_isinf(float{value}); }
AICSIM_ON_16 AICSIM_PAIR __isnanx2(AICSIM_PAIR a) { return {__hisnan(a.x), __hisnan(a.y)}; }

// With a NaN, those that end in u are true, and the others false.
#define AICSIM_TEST(name, result)                                                         \
  AICSIM_ON_16 bool __h##name(T a, AICSIM_SAME b) {                                       \
    const float x = a;                                                                    \
    const float y = b;                                                                    \
    return result;                                                                        \
  }                                                                                       \
  AICSIM_ON_16 bool __hb##name##x2(AICSIM_PAIR a, AICSIM_PAIR b) {                        \
    return __h##name(a.x, b.x) && __h##name(a.y, b.y);                                    \
  }                                                                                       \
  AICSIM_ON_16 AICSIM_PAIR __h##name##x2(AICSIM_PAIR a, AICSIM_PAIR b) {                  \
    return {__h##name(a.x, b.x), __h##name(a.y, b.y)};                                    \
  }                                                                                       \
  AICSIM_ON_16 unsigned __h##name##x2_mask(AICSIM_PAIR a, AICSIM_PAIR b) {                \
    return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0); \
  }
#define AICSIM_COMPARE(name, op)                            \
  AICSIM_TEST(name, !__builtin_isunordered(x, y) && x op y) \
  AICSIM_TEST(name##u, __builtin_isunordered(x, y) || x op y)
AICSIM_COMPARE(eq, ==)
AICSIM_COMPARE(ne, !=)
AICSIM_COMPARE(lt, <)
AICSIM_COMPARE(le, <=)
AICSIM_COMPARE(gt, >)
AICSIM_COMPARE(ge, >=)
#undef AICSIM_COMPARE
#undef AICSIM_TEST

AICSIM_ON_16 float __low2float(AICSIM_PAIR a) { return a.x; }
AICSIM_ON_16 float __high2float(AICSIM_PAIR a) { return a.y; }
AICSIM_ON_16 AICSIM_PAIR __lowhigh2highlow(AICSIM_PAIR a) { return {a.y, a.x}; }

#undef AICSIM_SAME
#undef AICSIM_PAIR
#undef AICSIM_ON_16

// What each 16-bit type has under a name of its own.
#define AICSIM_SIMT_FLOAT16(name, T, Pair)                                          \
  AICSIM_SIMT_PLAIN(__float2##name, float, T, kRint)                                \
  AICSIM_SIMT_PLAIN(__##name##2float, T, float, kRint)                              \
  AICSIM_SIMT_PLAIN(__##name##22float2, Pair, float2, kRint)                        \
  AICSIM_SIMT_ROUNDED(SAT, __float2##name, float, T)                                \
  AICSIM_SIMT_ROUNDED(SAT, __float22##name##2, float2, Pair)                        \
  constexpr T __ushort_as_##name(unsigned short bits) { return T::FromBits(bits); } \
  constexpr T __low2##name(Pair a) { return a.x; }                                  \
  constexpr T __high2##name(Pair a) { return a.y; }                                 \
  constexpr Pair __low2##name##2(Pair a) { return {a.x, a.x}; }                     \
  constexpr Pair __high2##name##2(Pair a) { return {a.y, a.y}; }                    \
  constexpr Pair __lows2##name##2(Pair a, Pair b) { return {a.x, b.x}; }            \
  constexpr Pair __highs2##name##2(Pair a, Pair b) { return {a.y, b.y}; }           \
  constexpr Pair __halves2##name##2(T x, T y) { return {x, y}; }                    \
  constexpr Pair __##name##2##name##2(T x) { return {x, x}; }                       \
  constexpr Pair __floats2##name##2_rn(float x, float y) { return {x, y}; }         \
  constexpr Pair __float2##name##2_rn(float x) { return {x, x}; }
