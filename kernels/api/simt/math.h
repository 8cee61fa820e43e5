// The functions of SIMT's maths library that the C library lacks, and those that take a pointer,
// which may lead to UB or GM.
#pragma once

#include <type_traits>

#include "kernels/api/intrinsics/scalar.h"
#include "kernels/api/simt/keywords.h"

namespace aicsim::simt {

// What a program may declare for itself.
namespace built_in {

float sinpif(float x);
float cospif(float x);
float tanpif(float x);
float erfinvf(float x);
float erfcinvf(float x);
float erfcxf(float x);
float normcdff(float x);
float normcdfinvf(float x);
float cyl_bessel_i0f(float x);
float cyl_bessel_i1f(float x);

AICSIM_THREAD_FUNCTION float rsqrtf(float x) { return 1 / __builtin_sqrtf(x); }
AICSIM_THREAD_FUNCTION float rcbrtf(float x) { return 1 / __builtin_cbrtf(x); }
AICSIM_THREAD_FUNCTION float fdividef(float x, float y) { return x / y; }

// An infinite element decides, even beside a NaN.
AICSIM_THREAD_FUNCTION float normf(int count, const float* values) {
  double squares = 0;
  for (int i = 0; i < count; ++i) {
    const double value = values[i];
    if (__builtin_isinf(value)) return __builtin_inff();
    squares += value * value;
  }
  return static_cast<float>(__builtin_sqrt(squares));
}
AICSIM_THREAD_FUNCTION float norm4df(float a, float b, float c, float d) {
  const float values[] = {a, b, c, d};
  return normf(4, values);
}
AICSIM_THREAD_FUNCTION float norm3df(float a, float b, float c) { return norm4df(a, b, c, 0); }
AICSIM_THREAD_FUNCTION float rnormf(int count, const float* values) {
  return 1 / normf(count, values);
}
AICSIM_THREAD_FUNCTION float rnorm4df(float a, float b, float c, float d) {
  return 1 / norm4df(a, b, c, d);
}
AICSIM_THREAD_FUNCTION float rnorm3df(float a, float b, float c) { return 1 / norm3df(a, b, c); }
AICSIM_THREAD_FUNCTION float rhypotf(float x, float y) { return 1 / __builtin_hypotf(x, y); }

AICSIM_THREAD_FUNCTION void sincospif(float x, float* sine, float* cosine) {
  *sine = sinpif(x);
  *cosine = cospif(x);
}

constexpr unsigned umin(unsigned a, unsigned b) { return ::min(a, b); }
constexpr unsigned umax(unsigned a, unsigned b) { return ::max(a, b); }
constexpr long long llmin(long long a, long long b) { return ::min(int64_t{a}, int64_t{b}); }
constexpr long long llmax(long long a, long long b) { return ::max(int64_t{a}, int64_t{b}); }
constexpr unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return ::min(uint64_t{a}, uint64_t{b});
}
constexpr unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return ::max(uint64_t{a}, uint64_t{b});
}
constexpr long long min(long long a, long long b) { return llmin(a, b); }
constexpr long long max(long long a, long long b) { return llmax(a, b); }
constexpr unsigned long long min(unsigned long long a, unsigned long long b) {
  return ullmin(a, b);
}
constexpr unsigned long long max(unsigned long long a, unsigned long long b) {
  return ullmax(a, b);
}

}  // namespace built_in

AICSIM_THREAD_FUNCTION void SinCos(float x, float* sine, float* cosine) {
  *sine = __builtin_sinf(x);
  *cosine = __builtin_cosf(x);
}

// Calls a function of the C library that gives a second result through its last parameter.
template <class Second, class Call>
AICSIM_THREAD_FUNCTION float WithSecond(Second* second, Call call) {
  Second own;
  const float first = call(&own);
  *second = own;
  return first;
}
AICSIM_THREAD_FUNCTION float Modf(float x, float* whole) {
  return WithSecond(whole, [=](float* own) { return __builtin_modff(x, own); });
}
AICSIM_THREAD_FUNCTION float Frexp(float x, int* exponent) {
  return WithSecond(exponent, [=](int* own) { return __builtin_frexpf(x, own); });
}
AICSIM_THREAD_FUNCTION float RemQuo(float x, float y, int* quotient) {
  return WithSecond(quotient, [=](int* own) { return __builtin_remquof(x, y, own); });
}

// The C library has these under names that the compiler does not know.
float BesselJ(int order, float x);
float BesselY(int order, float x);

}  // namespace aicsim::simt
