#include <array>
#include <cstring>
#include <utility>

#include "isa/simd/convert.h"
#include "isa/simd/targets.h"
#include "isa/vector/arithmetic.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/float_arithmetic.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::vector::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> d;
using V = hn::Vec<decltype(d)>;

// NaN wins, and +0 is greater than -0.
HWY_INLINE V Maximum(V a, V b) {
  const V unordered = hn::IfThenElse(hn::Eq(a, b), hn::And(a, b), hn::NaN(d));
  return hn::IfThenElse(hn::Gt(a, b), a, hn::IfThenElse(hn::Lt(a, b), b, unordered));
}
HWY_INLINE V Minimum(V a, V b) { return hn::Neg(Maximum(hn::Neg(a), hn::Neg(b))); }
HWY_INLINE V Relu(V a) { return hn::IfThenZeroElse(hn::Le(a, hn::Zero(d)), a); }

// Unlike Highway's IfNegativeThenElse, this treats -0 alike on every target.
HWY_INLINE auto HasSignBit(V a) {
  const hn::RebindToSigned<decltype(d)> di;
  return hn::RebindMask(d, hn::Lt(hn::BitCast(di, a), hn::Zero(di)));
}

HWY_INLINE V MulAdd(Product rounding, V a, V b, V c) {
  if (rounding == Product::kExact) return FusedMulAdd(d, a, b, c);
  V product = hn::Mul(a, b);
  if (rounding == Product::kSaturatedF16) product = Saturate(d, product, simd::kLargestF16);
  return hn::Add(rounding == Product::kF32 ? product : RoundToF16(d, product), c);
}

template <Arithmetic arithmetic>
HWY_INLINE V Apply(Product product, V a, V b, V c) {
  using enum Arithmetic;
  if constexpr (arithmetic == kAdd) return hn::Add(a, b);
  if constexpr (arithmetic == kSub) return hn::Sub(a, b);
  if constexpr (arithmetic == kMul) return hn::Mul(a, b);
  if constexpr (arithmetic == kDiv) return hn::Div(a, b);
  if constexpr (arithmetic == kMax) return Maximum(a, b);
  if constexpr (arithmetic == kMin) return Minimum(a, b);
  if constexpr (arithmetic == kAddRelu) return Relu(hn::Add(a, b));
  if constexpr (arithmetic == kSubRelu) return Relu(hn::Sub(a, b));
  if constexpr (arithmetic == kAbsSub) return hn::Abs(hn::Sub(a, b));
  if constexpr (arithmetic == kExpSub) return Exp(d, hn::Sub(a, b));
  if constexpr (arithmetic == kMulAddDst) return MulAdd(product, a, b, c);
  if constexpr (arithmetic == kMulAdd) return MulAdd(product, a, c, b);
  if constexpr (arithmetic == kMulAddRelu) return Relu(MulAdd(product, a, c, b));
  if constexpr (arithmetic == kPrelu) return hn::IfThenElse(HasSignBit(a), hn::Mul(a, b), a);
  if constexpr (arithmetic == kAbs) return hn::Abs(a);
  if constexpr (arithmetic == kNeg) return hn::Neg(a);
  if constexpr (arithmetic == kRelu) return Relu(a);
  if constexpr (arithmetic == kExp) return Exp(d, a);
  if constexpr (arithmetic == kLn) return Ln(d, a);
  if constexpr (arithmetic == kSqrt) return hn::Sqrt(a);
  if constexpr (arithmetic == kRsqrt) return hn::Div(hn::Set(d, 1.0f), hn::Sqrt(a));
  if constexpr (arithmetic == kReciprocal) return hn::Div(hn::Set(d, 1.0f), a);
}

template <Arithmetic arithmetic>
void Map(Product product, Lanes<float> lanes) {
  for (size_t i = 0; i < lanes.count; i += hn::Lanes(d)) {
    const V result = Apply<arithmetic>(product, hn::LoadU(d, lanes.a + i),
                                       hn::LoadU(d, lanes.b + i), hn::LoadU(d, lanes.c + i));
    hn::StoreU(CanonicalNan(d, result), d, lanes.out + i);
  }
}

template <size_t... arithmetic>
constexpr auto MapTable(std::index_sequence<arithmetic...>) {
  return std::array{&Map<static_cast<Arithmetic>(arithmetic)>...};
}

void ComputeFloats(Arithmetic arithmetic, Product product, const Lanes<float>& lanes) {
  constexpr auto kFloatCount = static_cast<size_t>(Arithmetic::kAnd);
  static constexpr auto kMaps = MapTable(std::make_index_sequence<kFloatCount>());
  kMaps.at(static_cast<size_t>(arithmetic))(product, lanes);
}

void CompareRun(Comparison comparison, const float* a, const float* b, std::byte* bits,
                size_t count) {
  using enum Comparison;
  const bool less = comparison == kLt || comparison == kLe || comparison == kNe;
  const bool equal = comparison == kEq || comparison == kLe || comparison == kGe;
  const bool greater = comparison == kGt || comparison == kGe || comparison == kNe;
  const auto when = [](bool wanted) HWY_ATTR { return hn::FirstN(d, wanted ? hn::Lanes(d) : 0); };
  for (size_t first = 0; first < count; first += 16) {
    uint16_t word = 0;
    for (size_t lane = 0; lane < 16; lane += hn::Lanes(d)) {
      const V x = hn::LoadU(d, a + first + lane);
      const V y = hn::LoadU(d, b + first + lane);
      const auto unequal =
          hn::Or(hn::And(hn::Lt(x, y), when(less)), hn::And(hn::Gt(x, y), when(greater)));
      uint8_t part[8] = {};
      hn::StoreMaskBits(d, hn::Or(unequal, hn::And(hn::Eq(x, y), when(equal))), part);
      word |= (part[0] | part[1] << 8) << lane;
    }
    std::memcpy(bits + first / 8, &word, sizeof(word));
  }
}

template <Arithmetic arithmetic>
void Fold(bool half, bool saturate, int levels, float* values, size_t count) {
  for (int level = 0; level < levels; ++level) {
    count /= 2;
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {
      V even;
      V odd;
      hn::LoadInterleaved2(d, values + 2 * i, even, odd);
      V result = Apply<arithmetic>(Product::kF32, even, odd, odd);
      if (half && saturate) result = Saturate(d, result, simd::kLargestF16);
      if (half && arithmetic == Arithmetic::kAdd) result = RoundToF16(d, result);
      hn::StoreU(CanonicalNan(d, result), d, values + i);
    }
  }
}

void FoldRun(Arithmetic arithmetic, bool half, bool saturate, int levels, float* values,
             size_t count) {
  const auto fold = arithmetic == Arithmetic::kAdd   ? Fold<Arithmetic::kAdd>
                    : arithmetic == Arithmetic::kMax ? Fold<Arithmetic::kMax>
                                                     : Fold<Arithmetic::kMin>;
  fold(half, saturate, levels, values, count);
}

size_t FindInRun(const float* values, size_t count, float wanted) {
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::LoadU(d, values + i);
    const intptr_t lane = hn::FindFirstTrue(
        d, __builtin_isnan(wanted) ? hn::IsNaN(x) : hn::Eq(x, hn::Set(d, wanted)));
    if (lane >= 0) return HWY_MIN(i + lane, count);
  }
  return count;
}

}  // namespace aicsim::isa::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa::vector {

HWY_EXPORT(ComputeFloats);
HWY_EXPORT(CompareRun);
HWY_EXPORT(FoldRun);
HWY_EXPORT(FindInRun);

void Compute(Arithmetic arithmetic, Product product, const Lanes<float>& lanes) {
  HWY_DYNAMIC_DISPATCH(ComputeFloats)(arithmetic, product, lanes);
}

void CompareFloats(Comparison comparison, bool nan_differs, const float* a, const float* b,
                   std::byte* bits, size_t count) {
  const bool inverts = nan_differs && comparison == Comparison::kNe;
  HWY_DYNAMIC_DISPATCH(CompareRun)(inverts ? Comparison::kEq : comparison, a, b, bits, count);
  for (size_t i = 0; inverts && i < count / 8; ++i) bits[i] = ~bits[i];
}

void FoldPairs(Arithmetic arithmetic, ElementType type, bool saturate, int levels, float* values,
               size_t count) {
  const bool half = type == ElementType::kF16;
  HWY_DYNAMIC_DISPATCH(FoldRun)(arithmetic, half, saturate, levels, values, count);
}

size_t FindFloat(const float* values, size_t count, float wanted) {
  return HWY_DYNAMIC_DISPATCH(FindInRun)(values, count, wanted);
}

}  // namespace aicsim::isa::vector
#endif
