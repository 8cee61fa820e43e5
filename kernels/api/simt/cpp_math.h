// The maths library under the names of AscendC::Simt. A 16-bit float computes in float.
#pragma once

#include "kernels/api/simt/bits.h"
#include "kernels/api/simt/convert.h"
#include "kernels/api/simt/math.h"

namespace AscendC::Simt {

enum class SatMode : uint8_t { NO_SAT, SAT };

template <class To, class From, RoundMode kRounding, SatMode kSaturation = SatMode::NO_SAT>
AICSIM_THREAD_FUNCTION To Cast(From value) {
  return aicsim::simt::Convert < To, static_cast<aicsim::simt::Rounding>(kRounding),
         kSaturation == SatMode::SAT > (value);
}

#define AICSIM_MATH(name, function)                                    \
  template <class T, class... Others>                                  \
  AICSIM_THREAD_FUNCTION T name(T first, Others... others) {           \
    if constexpr (requires { first.y; }) {                             \
      return {name(first.x, others.x...), name(first.y, others.y...)}; \
    } else {                                                           \
      static_assert(!std::is_integral_v<T>, #name " takes floats");    \
      return function(first, others...);                               \
    }                                                                  \
  }
AICSIM_MATH(Round, __builtin_roundf)
AICSIM_MATH(Rint, __builtin_rintf)
AICSIM_MATH(Floor, __builtin_floorf)
AICSIM_MATH(Ceil, __builtin_ceilf)
AICSIM_MATH(Trunc, __builtin_truncf)
AICSIM_MATH(Fdim, __builtin_fdimf)
AICSIM_MATH(Remainder, __builtin_remainderf)
AICSIM_MATH(CopySign, __builtin_copysignf)
AICSIM_MATH(NearbyInt, __builtin_nearbyintf)
AICSIM_MATH(NextAfter, __builtin_nextafterf)
AICSIM_MATH(ScaLbn, __builtin_scalbnf)
AICSIM_MATH(Sin, __builtin_sinf)
AICSIM_MATH(Cos, __builtin_cosf)
AICSIM_MATH(Tan, __builtin_tanf)
AICSIM_MATH(Sinh, __builtin_sinhf)
AICSIM_MATH(Cosh, __builtin_coshf)
AICSIM_MATH(Tanh, __builtin_tanhf)
AICSIM_MATH(Asin, __builtin_asinf)
AICSIM_MATH(Acos, __builtin_acosf)
AICSIM_MATH(Atan, __builtin_atanf)
AICSIM_MATH(Atan2, __builtin_atan2f)
AICSIM_MATH(Asinh, __builtin_asinhf)
AICSIM_MATH(Acosh, __builtin_acoshf)
AICSIM_MATH(Atanh, __builtin_atanhf)
AICSIM_MATH(Exp, __builtin_expf)
AICSIM_MATH(Exp2, __builtin_exp2f)
AICSIM_MATH(Exp10, __builtin_exp10f)
AICSIM_MATH(Expm1, __builtin_expm1f)
AICSIM_MATH(Sqrt, __builtin_sqrtf)
AICSIM_MATH(Cbrt, __builtin_cbrtf)
AICSIM_MATH(Ldexp, __builtin_ldexpf)
AICSIM_MATH(Hypot, __builtin_hypotf)
AICSIM_MATH(Pow, __builtin_powf)
AICSIM_MATH(Log, __builtin_logf)
AICSIM_MATH(Log2, __builtin_log2f)
AICSIM_MATH(Log10, __builtin_log10f)
AICSIM_MATH(Log1p, __builtin_log1pf)
AICSIM_MATH(Logb, __builtin_logbf)
AICSIM_MATH(Erf, __builtin_erff)
AICSIM_MATH(Erfc, __builtin_erfcf)
AICSIM_MATH(Tgamma, __builtin_tgammaf)
AICSIM_MATH(Lgamma, __builtin_lgammaf)
AICSIM_MATH(Mod, __builtin_fmodf)
AICSIM_MATH(RemQuo, aicsim::simt::RemQuo)
AICSIM_MATH(Sinpi, aicsim::simt::built_in::sinpif)
AICSIM_MATH(Cospi, aicsim::simt::built_in::cospif)
AICSIM_MATH(Tanpi, aicsim::simt::built_in::tanpif)
AICSIM_MATH(Rsqrt, aicsim::simt::built_in::rsqrtf)
AICSIM_MATH(Rcbrt, aicsim::simt::built_in::rcbrtf)
AICSIM_MATH(Rhypot, aicsim::simt::built_in::rhypotf)
AICSIM_MATH(Norm3d, aicsim::simt::built_in::norm3df)
AICSIM_MATH(Rnorm3d, aicsim::simt::built_in::rnorm3df)
AICSIM_MATH(Norm4d, aicsim::simt::built_in::norm4df)
AICSIM_MATH(Rnorm4d, aicsim::simt::built_in::rnorm4df)
AICSIM_MATH(Erfinv, aicsim::simt::built_in::erfinvf)
AICSIM_MATH(Erfcinv, aicsim::simt::built_in::erfcinvf)
AICSIM_MATH(Erfcx, aicsim::simt::built_in::erfcxf)
AICSIM_MATH(Normcdf, aicsim::simt::built_in::normcdff)
AICSIM_MATH(CylBesselI0, aicsim::simt::built_in::cyl_bessel_i0f)
AICSIM_MATH(CylBesselI1, aicsim::simt::built_in::cyl_bessel_i1f)
#undef AICSIM_MATH

#define AICSIM_SPELLING(Result, name, parameters, ...) \
  template <class T, class U = T>                      \
  AICSIM_THREAD_FUNCTION Result name parameters {      \
    return __VA_ARGS__;                                \
  }
AICSIM_SPELLING(bool, IsFinite, (T x), __builtin_isfinite(float{x}))
AICSIM_SPELLING(bool, IsNan, (T x), __builtin_isnan(float{x}))
AICSIM_SPELLING(bool, IsInf, (T x), __builtin_isinf(float{x}))
AICSIM_SPELLING(T, Abs, (T x), x <= 0 ? static_cast<T>(0 - x) : x)
AICSIM_SPELLING(T, Max, (T x, T y), aicsim::simt::Extreme<true>(x, y))
AICSIM_SPELLING(T, Min, (T x, T y), aicsim::simt::Extreme<false>(x, y))
AICSIM_SPELLING(T, Fma, (T x, T y, T z), __builtin_fmaf(x, y, z))
AICSIM_SPELLING(int, Ilogb, (T x), __builtin_ilogbf(x))
AICSIM_SPELLING(T, Frexp, (T x, U& exponent), aicsim::simt::Frexp(x, &exponent))
AICSIM_SPELLING(void, Sincos, (T x, T& sine, T& cosine), aicsim::simt::SinCos(x, &sine, &cosine))
AICSIM_SPELLING(void, Sincospi, (T x, T& sine, T& cosine),
                aicsim::simt::built_in::sincospif(x, &sine, &cosine))
AICSIM_SPELLING(U, Norm, (T count, U* values), normf(count, values))
AICSIM_SPELLING(U, Rnorm, (T count, U* values), rnormf(count, values))
AICSIM_SPELLING(U, Jn, (T order, U x), aicsim::simt::BesselJ(order, x))
AICSIM_SPELLING(U, Yn, (T order, U x), aicsim::simt::BesselY(order, x))
AICSIM_SPELLING(T, J0, (T x), Jn(0, x))
AICSIM_SPELLING(T, J1, (T x), Jn(1, x))
AICSIM_SPELLING(T, Y0, (T x), Yn(0, x))
AICSIM_SPELLING(T, Y1, (T x), Yn(1, x))
AICSIM_SPELLING(T, Brev, (T bits), __brev(bits))
AICSIM_SPELLING(int32_t, Clz, (T bits), __clz(bits))
AICSIM_SPELLING(int32_t, Popc, (T bits), __popc(bits))
AICSIM_SPELLING(int32_t, Ffs, (T bits), __ffs(bits))
AICSIM_SPELLING(T, BytePerm, (T low, T high, T selector), __byte_perm(low, high, selector))
AICSIM_SPELLING(T, MulHi, (T a, T b), aicsim::simt::HighProduct(a, b))
#undef AICSIM_SPELLING

}  // namespace AscendC::Simt
