// Exp, Ln and rounding from exactly specified operations, so that every host gives the same bits.
// Include it after <hwy/foreach_target.h>. `D` is a tag of float lanes.
#if defined(AICSIM_ISA_SIMD_MATH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AICSIM_ISA_SIMD_MATH_INL_H
#undef AICSIM_ISA_SIMD_MATH_INL_H
#else
#define AICSIM_ISA_SIMD_MATH_INL_H
#endif

#include <limits>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::simd::HWY_NAMESPACE {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();
// Ln(2) in two parts. The first has few enough bits that its product with an exponent is exact.
inline constexpr float kLn2High = 0x1.62e4p-1f;
inline constexpr float kLn2Low = 0x1.7f7d1cp-20f;

// The coefficients run from the highest power down.
template <class D, class... Rest>
HWY_INLINE hn::Vec<D> Polynomial(D d, hn::Vec<D> x, float highest, Rest... rest) {
  auto sum = hn::Set(d, highest);
  ((sum = FusedMulAdd(d, sum, x, hn::Set(d, rest))), ...);
  return sum;
}

// Within one ulp, subnormal results included.
template <class D>
HWY_INLINE hn::Vec<D> Exp(D d, hn::Vec<D> x) {
  const hn::Rebind<int32_t, D> di;
  // Results that round to zero are set apart, since hosts are slow to underflow.
  const auto vanishes = hn::Lt(x, hn::Set(d, -104.0f));
  const auto most = hn::Set(d, 89.0f);
  x = hn::IfThenZeroElse(vanishes, hn::IfThenElse(hn::Gt(x, most), most, x));
  // x = n Ln(2) + r. The shifter leaves n, rounded, in the low bits of the sum.
  const auto shifter = hn::Set(d, 0x1.8p23f);
  const auto shifted = FusedMulAdd(d, x, hn::Set(d, 0x1.715476p0f), shifter);
  const auto n = hn::Sub(shifted, shifter);
  const auto r =
      FusedMulAdd(d, n, hn::Set(d, -kLn2Low), FusedMulAdd(d, n, hn::Set(d, -kLn2High), x));
  const auto taylor =
      Polynomial(d, r, 1.0f / 5040, 1.0f / 720, 1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f, 1.0f, 1.0f);
  // 2^n may lie outside the floats, but its two halves do not.
  const auto biased = hn::Sub(hn::BitCast(di, shifted), hn::Set(di, 0x4b400000 - 2 * 127));
  const auto half = hn::ShiftRight<1>(biased);
  const auto scaled = hn::Mul(taylor, hn::BitCast(d, hn::ShiftLeft<23>(half)));
  return hn::IfThenZeroElse(
      vanishes, hn::Mul(scaled, hn::BitCast(d, hn::ShiftLeft<23>(hn::Sub(biased, half)))));
}

// Within one ulp, subnormal arguments included.
template <class D>
HWY_INLINE hn::Vec<D> Ln(D d, hn::Vec<D> x) {
  const hn::Rebind<int32_t, D> di;
  const auto subnormal = hn::Lt(x, hn::Set(d, 0x1p-126f));
  const auto normal = hn::IfThenElse(subnormal, hn::Mul(x, hn::Set(d, 0x1p24f)), x);
  // x = 2^n (1 + f), with 1 + f between sqrt(1/2) and sqrt(2).
  const auto root_half = hn::Set(di, 0x3f3504f3);
  const auto moved = hn::Sub(hn::BitCast(di, hn::Abs(normal)), root_half);
  const auto n = hn::Sub(hn::ConvertTo(d, hn::ShiftRight<23>(moved)),
                         hn::IfThenElseZero(subnormal, hn::Set(d, 24.0f)));
  const auto mantissa = hn::Add(hn::And(moved, hn::Set(di, 0x7fffff)), root_half);
  const auto f = hn::Sub(hn::BitCast(d, mantissa), hn::Set(d, 1.0f));
  // Ln(1 + f) = 2 atanh(s) = f - s (f - series), where s = f / (2 + f).
  const auto s = hn::Div(f, hn::Add(f, hn::Set(d, 2.0f)));
  const auto z = hn::Mul(s, s);
  const auto series = Polynomial(d, z, 2.0f / 9, 2.0f / 7, 2.0f / 5, 2.0f / 3);
  const auto rest =
      FusedMulAdd(d, s, FusedMulAdd(d, z, series, hn::Neg(f)), hn::Mul(n, hn::Set(d, kLn2Low)));
  const auto result = FusedMulAdd(d, n, hn::Set(d, kLn2High), hn::Add(f, rest));
  const auto infinity = hn::Set(d, kInfinity);
  const auto not_positive = hn::IfThenElse(hn::Eq(x, hn::Zero(d)), hn::Neg(infinity), hn::NaN(d));
  return hn::IfThenElse(hn::Gt(x, hn::Zero(d)), hn::IfThenElse(hn::Eq(x, infinity), x, result),
                        not_positive);
}

// The nearest integer to a value that is not negative, ties to even.
template <class D>
HWY_INLINE hn::Vec<D> RintMagnitude(D d, hn::Vec<D> x) {
  const auto shifter = hn::Set(d, 0x1p23f);
  return hn::IfThenElse(hn::Lt(x, shifter), hn::Sub(hn::Add(x, shifter), shifter), x);
}

// The value that a half would hold.
template <class D>
HWY_INLINE hn::Vec<D> RoundToF16(D d, hn::Vec<D> x) {
  uint16_t halves[hn::MaxLanes(D())];
  StoreF16(x, d, halves);
  return LoadF16(d, halves);
}

}  // namespace aicsim::isa::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
