// Lane operations that give the same bytes on every SIMD target, where Highway's own do not.
// Include it after <hwy/foreach_target.h>. `D` is a tag of float lanes.
#if defined(AICSIM_ISA_SIMD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef AICSIM_ISA_SIMD_LANES_INL_H
#undef AICSIM_ISA_SIMD_LANES_INL_H
#else
#define AICSIM_ISA_SIMD_LANES_INL_H
#endif

#include "isa/simd/targets.h"
// The targets must be chosen first.
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D>
using BitsTag = hn::Rebind<uint32_t, D>;

template <class D>
HWY_INLINE auto LoadBits16(D, const uint16_t* from) {
  return hn::PromoteTo(BitsTag<D>(), hn::LoadU(hn::Rebind<uint16_t, D>(), from));
}

// Each lane must already fit 16 bits.
template <class D>
HWY_INLINE void StoreBits16(hn::Vec<BitsTag<D>> bits, D, uint16_t* to) {
  const hn::Rebind<uint16_t, D> d16;
  hn::StoreU(hn::DemoteTo(d16, hn::BitCast(hn::Rebind<int32_t, D>(), bits)), d16, to);
}

// Exact. A signalling NaN becomes quiet and keeps its payload.
template <class D>
HWY_INLINE hn::Vec<D> LoadF16(D d, const uint16_t* from) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  return hn::PromoteTo(
      d, hn::LoadU(hn::Rebind<hwy::float16_t, D>(), reinterpret_cast<const hwy::float16_t*>(from)));
#else
  const BitsTag<D> du;
  const auto bits = LoadBits16(d, from);
  const auto sign = hn::ShiftLeft<16>(hn::And(bits, hn::Set(du, 0x8000)));
  const auto shifted = hn::ShiftLeft<13>(hn::And(bits, hn::Set(du, 0x7fff)));
  const auto infinity = hn::Set(du, 0x7c00 << 13);
  // The product moves the exponent's bias, and normalises subnormals.
  const auto finite = hn::BitCast(du, hn::Mul(hn::BitCast(d, shifted), hn::Set(d, 0x1p112f)));
  const auto quiet = hn::IfThenElseZero(hn::Gt(shifted, infinity), hn::Set(du, 0x400000));
  const auto special = hn::Or(hn::Or(shifted, hn::Set(du, 0x7f800000)), quiet);
  return hn::BitCast(d, hn::Or(sign, hn::IfThenElse(hn::Lt(shifted, infinity), finite, special)));
#endif
}

// Rounds to nearest even. A NaN becomes quiet and keeps the top of its payload.
template <class D>
HWY_INLINE void StoreF16(hn::Vec<D> value, D d, uint16_t* to) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  const hn::Rebind<hwy::float16_t, decltype(d)> d16;
  hn::StoreU(hn::DemoteTo(d16, value), d16, reinterpret_cast<hwy::float16_t*>(to));
#else
  const BitsTag<D> du;
  const auto bits = hn::BitCast(du, value);
  const auto sign = hn::And(hn::ShiftRight<16>(bits), hn::Set(du, 0x8000));
  const auto magnitude = hn::And(bits, hn::Set(du, 0x7fffffff));
  const auto top = hn::ShiftRight<13>(magnitude);
  const auto rounding = hn::Add(hn::And(top, hn::Set(du, 1)), hn::Set(du, 0xfffU - (112U << 23)));
  const auto normal =
      hn::Min(hn::ShiftRight<13>(hn::Add(magnitude, rounding)), hn::Set(du, 0x7c00));
  // Adding one half leaves the subnormal's bits, rounded, at the bottom of the sum.
  const auto half = hn::Set(d, 0.5f);
  const auto subnormal =
      hn::Sub(hn::BitCast(du, hn::Add(hn::BitCast(d, magnitude), half)), hn::BitCast(du, half));
  const auto nan = hn::Or(hn::And(top, hn::Set(du, 0x3ff)), hn::Set(du, 0x7e00));
  const auto number = hn::IfThenElse(hn::Lt(magnitude, hn::Set(du, 113U << 23)), subnormal, normal);
  const auto is_nan = hn::Gt(magnitude, hn::Set(du, 0x7f800000));
  StoreBits16(hn::Or(sign, hn::IfThenElse(is_nan, nan, number)), d, to);
#endif
}

template <class D>
HWY_INLINE hn::Vec<D> LoadBf16(D d, const uint16_t* from) {
  return hn::BitCast(d, hn::ShiftLeft<16>(LoadBits16(d, from)));
}

// Rounds to nearest even. A NaN becomes quiet and keeps the top of its payload.
template <class D>
HWY_INLINE void StoreBf16(hn::Vec<D> value, D d, uint16_t* to) {
  const BitsTag<D> du;
  const auto bits = hn::BitCast(du, value);
  const auto top = hn::ShiftRight<16>(bits);
  const auto rounding = hn::Add(hn::And(top, hn::Set(du, 1)), hn::Set(du, 0x7fff));
  StoreBits16(hn::IfThenElse(hn::RebindMask(du, hn::IsNaN(value)), hn::Or(top, hn::Set(du, 0x40)),
                             hn::ShiftRight<16>(hn::Add(bits, rounding))),
              d, to);
}

// Which NaN an operation yields depends on the host and on the order of its operands, which the
// compiler may swap. This gives every NaN all ones after the sign, also once it is narrowed.
template <class D>
HWY_INLINE hn::Vec<D> CanonicalNan(D d, hn::Vec<D> value) {
  return hn::IfThenElse(hn::IsNaN(value), hn::BitCast(d, hn::Set(BitsTag<D>(), 0x7fffffff)), value);
}

// The chip's saturation mode: NaN becomes zero, and all else is clamped to +-largest.
template <class D>
HWY_INLINE hn::Vec<D> Saturate(D d, hn::Vec<D> value, float largest) {
  const auto number = hn::IfThenZeroElse(hn::IsNaN(value), value);
  return hn::Max(hn::Min(number, hn::Set(d, largest)), hn::Set(d, -largest));
}

// a * b + c with one rounding, which Highway's MulAdd promises only where the CPU has it.
template <class D>
HWY_INLINE hn::Vec<D> FusedMulAdd([[maybe_unused]] D d, hn::Vec<D> a, hn::Vec<D> b, hn::Vec<D> c) {
#if (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && HWY_TARGET == HWY_NEON)
  return hn::MulAdd(a, b, c);
#else
  float lanes[3][hn::MaxLanes(D())];
  hn::StoreU(a, d, lanes[0]);
  hn::StoreU(b, d, lanes[1]);
  hn::StoreU(c, d, lanes[2]);
  for (size_t i = 0; i < hn::Lanes(d); ++i)
    lanes[0][i] = __builtin_fmaf(lanes[0][i], lanes[1][i], lanes[2][i]);
  return hn::LoadU(d, lanes[0]);
#endif
}

}  // namespace aicsim::isa::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
