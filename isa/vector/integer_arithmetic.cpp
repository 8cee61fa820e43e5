// Plain loops, which the compiler vectorises for each SIMD target.
#include <cstring>
#include <stdexcept>

#include "isa/simd/targets.h"
#include "isa/vector/arithmetic.h"
#include "isa/vector/conversions.h"
#include "isa/vector/loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/integer_arithmetic.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// `T` holds a value of `type`, and `U` is its unsigned twin, in which overflow is defined.
template <class T, class U>
HWY_INLINE void ComputeAs(Arithmetic arithmetic, ElementType type, const Lanes<T>& lanes) {
  const auto map = [&lanes](auto line) HWY_ATTR {
    const auto [out, a, b, c, count] = lanes;
    for (size_t first = 0; first < count; first += 16) {
      T results[16];
      for (size_t i = first; i < first + 16; ++i) results[i - first] = T(line(a[i], b[i], c[i]));
      std::memcpy(out + first, results, sizeof(results));
    }
  };
  const auto relu = [](T a) { return a < 0 ? 0 : a; };
  const U bits = Bits(type);
  // The manual says that a signed left shift keeps the sign, but on the chip it does not.
  const auto left = [=](U a, U b) { return b < bits ? a << b : 0; };
  const auto right = [=](T a, U b) { return b < bits ? a >> b : -T(a < 0); };
  const auto dropped = [=](T a, U b) { return b == 0 ? 0 : right(a, b - 1) & 1; };
  switch (arithmetic) {
    using enum Arithmetic;
      // clang-format off
    case kAdd: return map([](U a, U b, U) { return a + b; });
    case kSub: return map([](U a, U b, U) { return a - b; });
    case kMul: return map([](U a, U b, U) { return a * b; });
    case kMax: return map([](T a, T b, T) { return a > b ? a : b; });
    case kMin: return map([](T a, T b, T) { return a < b ? a : b; });
    case kAddRelu: return map([=](U a, U b, U) { return relu(a + b); });
    case kSubRelu: return map([=](U a, U b, U) { return relu(a - b); });
    case kMulAddDst: return map([](U a, U b, U c) { return a * b + c; });
    case kMulAdd: return map([](U a, U b, U c) { return a * c + b; });
    case kMulAddRelu: return map([=](U a, U b, U c) { return relu(a * c + b); });
    case kAbsSub: return map([](U a, U b, U) { return T(a - b) < 0 ? b - a : a - b; });
    case kAbs: return map([](T a, T, T) { return a < 0 ? -U(a) : U(a); });
    case kNeg: return map([](U a, U, U) { return -a; });
    case kRelu: return map([=](T a, T, T) { return relu(a); });
    case kAnd: return map([](U a, U b, U) { return a & b; });
    case kOr: return map([](U a, U b, U) { return a | b; });
    case kNot: return map([](U a, U, U) { return ~a; });
    case kShiftLeft: return map([=](U a, U b, U) { return left(a, b); });
    case kShiftRight: return map([=](T a, U b, T) { return right(a, b); });
    case kShiftRightRounded: return map([=](T a, U b, T) { return right(a, b) + dropped(a, b); });
    // Division by zero gives all ones.
    case kDiv: return map([](T a, T b, T) { return b == 0 ? ~U(0) : WideInt{b} == -1 ? -U(a) : U(a / b); });
    default: throw std::logic_error("this arithmetic has no integer form");
      // clang-format on
  }
}

void ComputeInts(Arithmetic arithmetic, ElementType type, const Lanes<int32_t>& lanes) {
  ComputeAs<int32_t, uint32_t>(arithmetic, type, lanes);
}

void ComputeUnsigned(Arithmetic arithmetic, ElementType type, const Lanes<uint32_t>& lanes) {
  ComputeAs<uint32_t, uint32_t>(arithmetic, type, lanes);
}

// The sign of each difference, as a float, compares with zero as the integers do.
template <class T>
HWY_INLINE void SignsAs(const T* a, const T* b, float* __restrict signs, size_t count) {
  for (size_t i = 0; i < count; ++i) signs[i] = a[i] > b[i] ? 1.0f : a[i] < b[i] ? -1.0f : 0.0f;
}

void Signs(ElementType type, const void* a, const void* b, float* signs, size_t count) {
  const auto as = [&]<class T>(T) HWY_ATTR {
    SignsAs(static_cast<const T*>(a), static_cast<const T*>(b), signs, count);
  };
  if (type == ElementType::kI32) as(int32_t{});
  if (type == ElementType::kU32) as(uint32_t{});
  if (type == ElementType::kI64) as(int64_t{});
  if (type == ElementType::kU64) as(uint64_t{});
}

template <class T>
HWY_INLINE void SelectAs(const std::byte* bits, const void* a, const void* b, void* out,
                         size_t count) {
  const hn::CappedTag<T, 16> d;
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    uint16_t word;
    std::memcpy(&word, bits + i / 16 * 2, sizeof(word));
    const uint64_t part = word >> i % 16;
    const auto chosen = hn::LoadMaskBits(d, reinterpret_cast<const uint8_t*>(&part));
    hn::StoreU(hn::IfThenElse(chosen, hn::LoadU(d, static_cast<const T*>(a) + i),
                              hn::LoadU(d, static_cast<const T*>(b) + i)),
               d, static_cast<T*>(out) + i);
  }
}

void SelectRun(size_t bytes, const std::byte* bits, const void* a, const void* b, void* out,
               size_t count) {
  if (bytes == 1) SelectAs<uint8_t>(bits, a, b, out, count);
  if (bytes == 2) SelectAs<uint16_t>(bits, a, b, out, count);
  if (bytes == 4) SelectAs<uint32_t>(bits, a, b, out, count);
  if (bytes == 8) SelectAs<uint64_t>(bits, a, b, out, count);
}

#if HWY_TARGET == HWY_STATIC_TARGET
template <class T, class U>
void ComputeWide(Arithmetic arithmetic, ElementType type, const Lanes<T>& lanes) {
  ComputeAs<T, U>(arithmetic, type, lanes);
}

void WideSigns(const WideInt* a, const WideInt* b, float* signs, size_t count) {
  SignsAs(a, b, signs, count);
}
#endif

}  // namespace aicsim::isa::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa::vector {

HWY_EXPORT(ComputeInts);
HWY_EXPORT(ComputeUnsigned);
HWY_EXPORT(Signs);
HWY_EXPORT(SelectRun);

void Compute(Arithmetic arithmetic, ElementType type, const Lanes<int32_t>& lanes) {
  HWY_DYNAMIC_DISPATCH(ComputeInts)(arithmetic, type, lanes);
}

void Compute(Arithmetic arithmetic, ElementType type, const Lanes<uint32_t>& lanes) {
  HWY_DYNAMIC_DISPATCH(ComputeUnsigned)(arithmetic, type, lanes);
}

void Compute(Arithmetic arithmetic, ElementType type, const Lanes<int64_t>& lanes) {
  HWY_STATIC_DISPATCH(ComputeWide)<int64_t, uint64_t>(arithmetic, type, lanes);
}

void Compute(Arithmetic arithmetic, ElementType type, const Lanes<uint64_t>& lanes) {
  HWY_STATIC_DISPATCH(ComputeWide)<uint64_t, uint64_t>(arithmetic, type, lanes);
}

void Compute(Arithmetic arithmetic, ElementType type, const Lanes<WideInt>& lanes) {
  HWY_STATIC_DISPATCH(ComputeWide)<WideInt, __uint128_t>(arithmetic, type, lanes);
}

template <class Lane>
void CompareIntegers(Comparison comparison, const Lane* a, const Lane* b, std::byte* bits,
                     size_t count) {
  using enum ElementType;
  alignas(64) static constexpr float kZeros[kMaxRun] = {};
  alignas(64) float signs[kMaxRun];
  if constexpr (std::is_same_v<Lane, WideInt>) {
    HWY_STATIC_DISPATCH(WideSigns)(a, b, signs, count);
  } else {
    constexpr bool kSigned = std::is_signed_v<Lane>;
    const ElementType type = sizeof(Lane) == 4 ? (kSigned ? kI32 : kU32) : kSigned ? kI64 : kU64;
    HWY_DYNAMIC_DISPATCH(Signs)(type, a, b, signs, count);
  }
  CompareFloats(comparison, false, signs, kZeros, bits, count);
}

template void CompareIntegers(Comparison, const int32_t*, const int32_t*, std::byte*, size_t);
template void CompareIntegers(Comparison, const uint32_t*, const uint32_t*, std::byte*, size_t);
template void CompareIntegers(Comparison, const int64_t*, const int64_t*, std::byte*, size_t);
template void CompareIntegers(Comparison, const uint64_t*, const uint64_t*, std::byte*, size_t);
template void CompareIntegers(Comparison, const WideInt*, const WideInt*, std::byte*, size_t);

void SelectLanes(size_t bytes, const std::byte* bits, const void* a, const void* b, void* out,
                 size_t count) {
  HWY_DYNAMIC_DISPATCH(SelectRun)(bytes, bits, a, b, out, count);
}

}  // namespace aicsim::isa::vector
#endif
