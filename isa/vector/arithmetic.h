// The vector unit's arithmetic, on unbroken runs of elements. Counts are multiples of 16.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/element_type.h"
#include "isa/target.h"
#include "isa/vector/functions.h"

namespace aicsim::isa::vector {

// In terms of the sources a and b, and the target's old value c.
enum class Arithmetic : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMax,
  kMin,
  kAddRelu,
  kSubRelu,
  kAbsSub,
  kExpSub,
  kMulAddDst,   // a * b + c
  kMulAdd,      // a * c + b
  kMulAddRelu,  // Relu(a * c + b)
  kPrelu,
  kAbs,
  kNeg,
  kRelu,
  kExp,
  kLn,
  kSqrt,
  kRsqrt,
  kReciprocal,
  kAnd,
  kOr,
  kNot,
  kShiftLeft,
  kShiftRight,
  kShiftRightRounded,
  kCopy,
};

constexpr bool ReadsTarget(Arithmetic arithmetic) {
  using enum Arithmetic;
  return IsAnyOf(arithmetic, kMulAddDst, kMulAdd, kMulAddRelu);
}

constexpr bool IsUnary(Arithmetic arithmetic) {
  using enum Arithmetic;
  return IsAnyOf(arithmetic, kAbs, kNeg, kRelu, kExp, kLn, kSqrt, kRsqrt, kReciprocal, kNot, kCopy);
}

// On an architecture that flushes any.
constexpr bool FlushesSubnormals(Arithmetic arithmetic) {
  using enum Arithmetic;
  return IsAnyOf(arithmetic, kDiv, kExpSub, kExp, kLn, kSqrt, kRsqrt, kReciprocal);
}

constexpr bool IsLogical(Arithmetic arithmetic) {
  using enum Arithmetic;
  return IsAnyOf(arithmetic, kAnd, kOr, kNot);
}

// Works on the bits, whatever number they stand for.
constexpr bool IsBitwise(Arithmetic arithmetic) {
  using enum Arithmetic;
  return IsLogical(arithmetic) ||
         IsAnyOf(arithmetic, kShiftLeft, kShiftRight, kShiftRightRounded, kCopy);
}

// Where a multiply-add rounds its product.
enum class Product : uint8_t { kExact, kF32, kF16, kSaturatedF16 };

template <class Lane>
struct Lanes {
  Lane* out;
  const Lane* a;
  const Lane* b;
  const Lane* c;
  size_t count;
};

// Every NaN that results has all ones after its sign.
void Compute(Arithmetic, Product, const Lanes<float>&);

// Lanes hold values of `type`, each of which fits an int32_t. Results wrap at 32 bits.
void Compute(Arithmetic, ElementType type, const Lanes<int32_t>&);
// These hold `type` as it is stored.
void Compute(Arithmetic, ElementType type, const Lanes<uint32_t>&);
void Compute(Arithmetic, ElementType type, const Lanes<int64_t>&);
void Compute(Arithmetic, ElementType type, const Lanes<uint64_t>&);

// Any integer type, exactly, one element at a time.
__extension__ using WideInt = __int128;
void Compute(Arithmetic, ElementType type, const Lanes<WideInt>&);

// One bit for each element, the lowest first. Any comparison with NaN is false, except for kNe
// with `nan_differs`.
void CompareFloats(Comparison, bool nan_differs, const float* a, const float* b, std::byte* bits,
                   size_t count);
// For each kind of integer lane above.
template <class Lane>
void CompareIntegers(Comparison, const Lane* a, const Lane* b, std::byte* bits, size_t count);
// Takes `a` where the bit is set, else `b`. Elements are `bytes` wide.
void SelectLanes(size_t bytes, const std::byte* bits, const void* a, const void* b, void* out,
                 size_t count);

constexpr Arithmetic ArithmeticOf(Reduction reduction) {
  return reduction == Reduction::kSum   ? Arithmetic::kAdd
         : reduction == Reduction::kMax ? Arithmetic::kMax
                                        : Arithmetic::kMin;
}
// The value that leaves a result as it is.
constexpr float IdentityOf(Reduction reduction) {
  constexpr float kInfinity = __builtin_inff();
  return reduction == Reduction::kSum ? 0 : reduction == Reduction::kMax ? -kInfinity : kInfinity;
}

inline constexpr uint32_t kFoldSlack = 32;
// Combines neighbours with kAdd, kMax or kMin, `levels` times, rounding each sum to `type`.
// The results replace the first values. There must be room for kFoldSlack floats past `count`.
void FoldPairs(Arithmetic, ElementType type, bool saturate, int levels, float* values,
               size_t count);
// The first position of `wanted`, which may be NaN, or `count`.
size_t FindFloat(const float* values, size_t count, float wanted);

}  // namespace aicsim::isa::vector
