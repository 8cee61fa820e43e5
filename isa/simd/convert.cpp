#include "isa/simd/convert.h"

#include <cstring>

#include "isa/narrow_float.h"
#include "isa/simd/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/simd/convert.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::simd::HWY_NAMESPACE {

constexpr hn::ScalableTag<float> kFloats;

// Calls convert(from, to) for each vector. The last, partial one goes through copies.
template <class From, class To, class Convert>
HWY_INLINE void ForEachVector(const From* from, To* to, size_t count, Convert convert) {
  const size_t lanes = hn::Lanes(kFloats);
  for (; count >= lanes; count -= lanes, from += lanes, to += lanes) convert(from, to);
  if (count == 0) return;
  From last_from[kMaxFloatLanes] = {};
  To last_to[kMaxFloatLanes];
  std::memcpy(last_from, from, count * sizeof(From));
  convert(last_from, last_to);
  std::memcpy(to, last_to, count * sizeof(To));
}

void Widen16(bool f16, const uint16_t* from, float* to, size_t count) {
  ForEachVector(from, to, count, [f16](const uint16_t* in, float* out) HWY_ATTR {
    hn::StoreU(f16 ? LoadF16(kFloats, in) : LoadBf16(kFloats, in), kFloats, out);
  });
}

void Narrow16(bool f16, const float* from, uint16_t* to, size_t count, bool saturate) {
  ForEachVector(from, to, count, [f16, saturate](const float* in, uint16_t* out) HWY_ATTR {
    auto value = hn::LoadU(kFloats, in);
    if (saturate) value = Saturate(kFloats, value, f16 ? kLargestF16 : kLargestBf16);
    f16 ? StoreF16(value, kFloats, out) : StoreBf16(value, kFloats, out);
  });
}

}  // namespace aicsim::isa::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa::simd {

HWY_EXPORT(Widen16);
HWY_EXPORT(Narrow16);

void Widen(ElementType type, const void* from, float* to, size_t count) {
  if (IsNarrowFloat(type)) return NarrowToFloats(type, from, to, count);
  if (type == ElementType::kF32) {
    std::memmove(to, from, count * sizeof(float));
    return;
  }
  const auto widen = HWY_DYNAMIC_DISPATCH(Widen16);
  widen(type == ElementType::kF16, static_cast<const uint16_t*>(from), to, count);
}

void Narrow(ElementType type, const float* from, void* to, size_t count, bool saturate) {
  if (IsNarrowFloat(type)) return FloatsToNarrow(type, {.saturate = saturate}, from, to, count);
  if (type == ElementType::kF32) {
    std::memmove(to, from, count * sizeof(float));
    return;
  }
  const auto narrow = HWY_DYNAMIC_DISPATCH(Narrow16);
  narrow(type == ElementType::kF16, from, static_cast<uint16_t*>(to), count, saturate);
}

}  // namespace aicsim::isa::simd
#endif
