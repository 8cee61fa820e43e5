#include "isa/vector/conversions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "isa/narrow_float.h"
#include "isa/simd/convert.h"
#include "isa/simd/targets.h"
#include "isa/vector/loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/conversions.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::vector::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
using enum ElementType;
constexpr hn::ScalableTag<float> d;
constexpr hn::ScalableTag<int32_t> di;
using V = hn::Vec<decltype(d)>;

HWY_INLINE V Rounded(Rounding rounding, V x) {
  const V magnitude = hn::Abs(x);
  const V nearest = RintMagnitude(d, magnitude);
  if (IsNearestEven(rounding)) return hn::CopySignToAbs(nearest, x);
  const V one = hn::Set(d, 1.0f);
  const V half = hn::Set(d, 0.5f);
  const V down = hn::Sub(nearest, hn::IfThenElseZero(hn::Gt(nearest, magnitude), one));
  auto up = hn::Gt(magnitude, down);
  if (rounding == Rounding::kFloor) up = hn::And(up, hn::Lt(x, hn::Zero(d)));
  if (rounding == Rounding::kCeil) up = hn::And(up, hn::Gt(x, hn::Zero(d)));
  if (rounding == Rounding::kRound) up = hn::Ge(hn::Sub(magnitude, down), half);
  if (rounding == Rounding::kTrunc) up = hn::FirstN(d, 0);
  if (rounding == Rounding::kOdd)
    up = hn::And(up, hn::Eq(RintMagnitude(d, hn::Mul(down, half)), hn::Mul(down, half)));
  return hn::CopySignToAbs(hn::Add(down, hn::IfThenElseZero(up, one)), x);
}

void RoundRun(Rounding rounding, const float* from, float* to, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(d))
    hn::StoreU(CanonicalNan(d, Rounded(rounding, hn::LoadU(d, from + i))), d, to + i);
}

// Rounds to values of a 16-bit float type, so that narrowing them is exact.
void RoundToGrid(ElementType type, Rounding rounding, const float* from, float* to, size_t count) {
  const V least_normal = hn::Set(d, type == kF16 ? 0x1p-14f : 0x1p-126f);
  const V largest = hn::Set(d, type == kF16 ? simd::kLargestF16 : simd::kLargestBf16);
  const V epsilon = hn::Set(d, type == kF16 ? 0x1p-10f : 0x1p-7f);
  const V infinity = hn::Set(d, kInfinity);
  // A finite value becomes infinite only in the direction that the mode rounds to.
  const V most = rounding == Rounding::kRound || rounding == Rounding::kCeil ? infinity : largest;
  const V least =
      hn::Neg(rounding == Rounding::kRound || rounding == Rounding::kFloor ? infinity : largest);
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::LoadU(d, from + i);
    const V power = hn::Max(hn::And(x, infinity), least_normal);
    const V steps = Rounded(rounding, hn::Div(x, hn::Mul(power, epsilon)));
    const V result = hn::Max(hn::Min(hn::Mul(hn::Mul(steps, epsilon), power), most), least);
    hn::StoreU(hn::IfThenElse(hn::IsFinite(x), result, x), d, to + i);
  }
}

void FlushRun(float least_normal, const float* from, float* to, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::LoadU(d, from + i);
    const auto subnormal = hn::Lt(hn::Abs(x), hn::Set(d, least_normal));
    hn::StoreU(hn::IfThenElse(subnormal, hn::And(x, hn::SignBit(d)), x), d, to + i);
  }
}

// Saturates, and turns NaN into zero.
void FloatsToInts(Rounding rounding, const float* from, int32_t* to, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::LoadU(d, from + i);
    const V whole = Rounded(rounding, hn::IfThenZeroElse(hn::IsNaN(x), x));
    const V inside = hn::Max(hn::Min(whole, hn::Set(d, 0x1.fffffep30f)), hn::Set(d, -0x1p31f));
    const auto too_large = hn::RebindMask(di, hn::Gt(whole, inside));
    hn::StoreU(hn::IfThenElse(too_large, hn::Set(di, INT32_MAX), hn::ConvertTo(di, inside)), di,
               to + i);
  }
}

// The same for whole numbers. Compilers vectorise this where the host can convert so.
void WholeFloatsToLongs(const float* __restrict from, int64_t* __restrict to, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    const float x = from[i];
    const auto inside = static_cast<int64_t>(__builtin_fabsf(x) < 0x1p63f ? x : 0.0f);
    to[i] = x >= 0x1p63f ? INT64_MAX : x <= -0x1p63f ? INT64_MIN : inside;
  }
}

void IntsToFloats(Rounding rounding, const int32_t* from, float* to, size_t count) {
  const auto low_bits = hn::Set(di, 0xff);
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const auto x = hn::LoadU(di, from + i);
    V result = hn::ConvertTo(d, x);
    if (!IsNearestEven(rounding)) {
      // Both parts are exact, and so is the error. Other modes may take the neighbour on its side.
      const V high = hn::ConvertTo(d, hn::AndNot(low_bits, x));
      const V error = hn::Add(hn::Sub(high, result), hn::ConvertTo(d, hn::And(low_bits, x)));
      const V outward = hn::Xor(error, hn::And(result, hn::SignBit(d)));
      const auto grows = hn::RebindMask(di, hn::Gt(outward, hn::Zero(d)));
      const auto step = hn::IfThenElse(grows, hn::Set(di, 1), hn::Set(di, -1));
      const V neighbour = hn::BitCast(d, hn::Add(hn::BitCast(di, result), step));
      auto moves = hn::Lt(rounding == Rounding::kTrunc   ? outward
                          : rounding == Rounding::kFloor ? error
                                                         : hn::Neg(error),
                          hn::Zero(d));
      if (rounding == Rounding::kRound)
        moves = hn::And(hn::RebindMask(d, grows),
                        hn::Eq(hn::Add(error, error), hn::Sub(neighbour, result)));
      result = hn::IfThenElse(moves, neighbour, result);
    }
    hn::StoreU(result, d, to + i);
  }
}

template <class T>
HWY_INLINE void Promote(const void* from, int32_t* to, size_t count) {
  const hn::Rebind<T, decltype(di)> narrow;
  for (size_t i = 0; i < count; i += hn::Lanes(di))
    hn::StoreU(hn::PromoteTo(di, hn::LoadU(narrow, static_cast<const T*>(from) + i)), di, to + i);
}

void LoadNarrow(ElementType type, const void* from, int32_t* to, size_t count) {
  if (type == kI8) Promote<int8_t>(from, to, count);
  if (type == kU8) Promote<uint8_t>(from, to, count);
  if (type == kI16) Promote<int16_t>(from, to, count);
  if (type == kU16) Promote<uint16_t>(from, to, count);
  if (type != kI4) return;
  const auto* pairs = static_cast<const int8_t*>(from);
  for (size_t i = 0; i < count / 2; ++i) {
    to[2 * i] = static_cast<int8_t>(pairs[i] * 16) >> 4;
    to[2 * i + 1] = pairs[i] >> 4;
  }
}

template <class T>
HWY_INLINE void Demote(const int32_t* from, int32_t least, int32_t most, void* to, size_t count) {
  const hn::Rebind<T, decltype(di)> narrow;
  for (size_t i = 0; i < count; i += hn::Lanes(di)) {
    const auto x = hn::Max(hn::Min(hn::LoadU(di, from + i), hn::Set(di, most)), hn::Set(di, least));
    hn::StoreU(hn::DemoteTo(narrow, hn::And(x, hn::Set(di, hwy::LimitsMax<T>()))), narrow,
               static_cast<T*>(to) + i);
  }
}

void StoreNarrow(ElementType type, bool saturate, const int32_t* from, void* to, size_t count) {
  const auto least = static_cast<int32_t>(Least(saturate ? type : kI32));
  const auto most = static_cast<int32_t>(Largest(saturate ? type : kI32));
  if (Bits(type) == 16) return Demote<uint16_t>(from, least, most, to, count);
  if (Bits(type) == 8) return Demote<uint8_t>(from, least, most, to, count);
  uint8_t bytes[kMaxRun];
  Demote<uint8_t>(from, least, most, bytes, count);
  for (size_t i = 0; i < count / 2; ++i)
    static_cast<uint8_t*>(to)[i] = (bytes[2 * i] & 15) | bytes[2 * i + 1] << 4;
}

}  // namespace aicsim::isa::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa::vector {
namespace {

using enum ElementType;

HWY_EXPORT(RoundRun);
HWY_EXPORT(RoundToGrid);
HWY_EXPORT(FlushRun);
HWY_EXPORT(FloatsToInts);
HWY_EXPORT(WholeFloatsToLongs);
HWY_EXPORT(IntsToFloats);
HWY_EXPORT(LoadNarrow);
HWY_EXPORT(StoreNarrow);

// Past 2^100 a float's low 64 bits are zero, so clamping it there also wraps it rightly.
WideInt ToWide(float whole) {
  if (std::abs(whole) < 0x1p63f) return static_cast<int64_t>(whole);
  return std::isnan(whole) ? 0 : static_cast<WideInt>(std::clamp(whole, -0x1p100f, 0x1p100f));
}

bool AllFitInt32(const float* values, size_t count) {
  int outside = 0;
  for (size_t i = 0; i < count; ++i) outside |= std::abs(values[i]) >= 0x1p31f ? 1 : 0;
  return outside == 0;
}

float ToFloat(Rounding rounding, WideInt value) {
  const auto magnitude = static_cast<uint64_t>(value < 0 ? -value : value);
  const int dropped = std::max(static_cast<int>(std::bit_width(magnitude)) - 24, 0);
  const uint64_t step = uint64_t{1} << dropped;
  const uint64_t kept = magnitude >> dropped;
  const uint64_t rest = magnitude & (step - 1);
  const bool up = IsNearestEven(rounding)        ? 2 * rest + (kept & 1) > step
                  : rounding == Rounding::kRound ? 2 * rest >= step
                  : rounding == Rounding::kTrunc
                      ? false
                      : rest != 0 && (value < 0) == (rounding == Rounding::kFloor);
  const float result = static_cast<float>(static_cast<int32_t>(kept + (up ? 1 : 0))) *
                       static_cast<float>(static_cast<int64_t>(step));
  return value < 0 ? -result : result;
}

}  // namespace

const float* Load(ElementType type, const void* from, float* buffer, size_t count) {
  if (type == kF32) return static_cast<const float*>(from);
  if (IsFloat(type)) {
    simd::Widen(type, from, buffer, count);
  } else {
    IntegersToFloats(type, Rounding::kRint, from, buffer, count);
  }
  return buffer;
}

const int32_t* Load(ElementType type, const void* from, int32_t* buffer, size_t count) {
  if (Bits(type) == 32) return static_cast<const int32_t*>(from);
  HWY_DYNAMIC_DISPATCH(LoadNarrow)(type, from, buffer, count);
  return buffer;
}

const WideInt* Load(ElementType type, const void* from, WideInt* buffer, size_t count) {
  int32_t ints[kMaxRun];
  if (type == kI64) std::copy_n(static_cast<const int64_t*>(from), count, buffer);
  if (type == kU64) std::copy_n(static_cast<const uint64_t*>(from), count, buffer);
  if (type == kU32) std::copy_n(static_cast<const uint32_t*>(from), count, buffer);
  if (FitsInt32(type)) std::copy_n(Load(type, from, ints, count), count, buffer);
  return buffer;
}

void Store(ElementType type, Rounding rounding, bool saturate, const float* from, void* to,
           size_t count) {
  if (IsNarrowFloat(type)) return FloatsToNarrow(type, {rounding, saturate}, from, to, count);
  alignas(64) float rounded[kMaxRun];
  if (IsFloat(type)) {
    if (type != kF32 && !IsNearestEven(rounding)) {
      HWY_DYNAMIC_DISPATCH(RoundToGrid)(type, rounding, from, rounded, count);
      from = rounded;
    }
    if (type != kF32 || from != to) simd::Narrow(type, from, to, count, saturate);
  } else if (FitsInt32(type) && (saturate || AllFitInt32(from, count))) {
    alignas(64) int32_t ints[kMaxRun];
    HWY_DYNAMIC_DISPATCH(FloatsToInts)(rounding, from, ints, count);
    Store(type, saturate, ints, to, count);
  } else if (saturate && type == kI64) {
    RoundToIntegers(rounding, from, rounded, count);
    HWY_DYNAMIC_DISPATCH(WholeFloatsToLongs)(rounded, static_cast<int64_t*>(to), count);
  } else {
    WideInt wide[kMaxRun];
    RoundToIntegers(rounding, from, rounded, count);
    std::transform(rounded, rounded + count, wide, ToWide);
    Store(type, saturate, wide, to, count);
  }
}

void Store(ElementType type, bool saturate, const int32_t* from, void* to, size_t count) {
  if (Bits(type) < 32) return HWY_DYNAMIC_DISPATCH(StoreNarrow)(type, saturate, from, to, count);
  if (from != to) std::memmove(to, from, count * sizeof(int32_t));
}

void Store(ElementType type, bool saturate, const WideInt* from, void* to, size_t count) {
  const WideInt least = Least(type);
  const WideInt most = Largest(type);
  int32_t ints[kMaxRun];
  for (size_t i = 0; i < count; ++i) {
    const WideInt value = saturate ? std::clamp(from[i], least, most) : from[i];
    if (Bits(type) == 64) static_cast<int64_t*>(to)[i] = static_cast<int64_t>(value);
    ints[i] = static_cast<int32_t>(value);
  }
  if (Bits(type) != 64) Store(type, false, ints, to, count);
}

void RoundToIntegers(Rounding rounding, const float* from, float* to, size_t count) {
  HWY_DYNAMIC_DISPATCH(RoundRun)(rounding, from, to, count);
}

void IntegersToFloats(ElementType type, Rounding rounding, const void* from, float* to,
                      size_t count) {
  if (FitsInt32(type)) {
    alignas(64) int32_t ints[kMaxRun];
    return HWY_DYNAMIC_DISPATCH(IntsToFloats)(rounding, Load(type, from, ints, count), to, count);
  }
  WideInt wide[kMaxRun];
  Load(type, from, wide, count);
  for (size_t i = 0; i < count; ++i) to[i] = ToFloat(rounding, wide[i]);
}

void FlushSubnormals(ElementType type, const float* from, float* to, size_t count) {
  HWY_DYNAMIC_DISPATCH(FlushRun)(type == kF16 ? 0x1p-14f : 0x1p-126f, from, to, count);
}

}  // namespace aicsim::isa::vector
#endif
