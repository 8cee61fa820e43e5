#include "isa/vector/function_table.h"

#include <algorithm>

namespace aicsim::isa::vector {
namespace {

using namespace types;
using A = Arithmetic;
using F = Function;
using Op = VectorOp;

constexpr TypeSet kNumbers = kFloats | TypeSet{kI16, kI32};
constexpr TypeSet kWideNumbers = kNumbers | kInts64 | TypeSet{kBf16};
constexpr SupportedTypes kOnlyFloats = {kFloats, kFloats};
constexpr SupportedTypes kBinary = {kNumbers, kAll};
constexpr SupportedTypes kWithScalar = {kNumbers, kWideNumbers | kInts8};
constexpr SupportedTypes kBitwise = {kInts16, kInts};
constexpr SupportedTypes kShifted = {kInts16 | kInts32, kInts};
constexpr SupportedTypes kWithRelu = {{kI16, kF16, kF32}, kInts64 | TypeSet{kI16, kF16, kF32}};
constexpr SupportedTypes kNarrowed = {{kI16, kF16, kF32}, {kI16, kF16, kF32, kI64}};
constexpr SupportedTypes kMulAdded = {kFloats, kFloats | kInts64};
constexpr SupportedTypes kMulAddedOrBf16 = {kFloats, kFloats | kInts64 | TypeSet{kBf16}};
constexpr TypeSet kSignedNumbers = kNumbers | TypeSet{kI8, kI64};

constexpr FunctionInfo kFunctions[] = {
    {F::kAdd, "Add", A::kAdd, Op::kAdd, kBinary},
    {F::kSub, "Sub", A::kSub, Op::kSub, kBinary},
    {F::kMul, "Mul", A::kMul, Op::kMul, {kNumbers, k16And32 | kInts64}},
    {F::kDiv, "Div", A::kDiv, Op::kDiv, {kFloats, kFloats | kInts16 | kInts32 | kInts64}},
    {F::kMax, "Max", A::kMax, Op::kMax, kBinary},
    {F::kMin, "Min", A::kMin, Op::kMin, kBinary},
    {F::kAnd, "And", A::kAnd, Op::kAnd, kBitwise},
    {F::kOr, "Or", A::kOr, Op::kOr, kBitwise},
    {F::kAddRelu, "AddRelu", A::kAddRelu, Op::kAddRelu, kWithRelu},
    {F::kSubRelu, "SubRelu", A::kSubRelu, Op::kSubRelu, kWithRelu},
    {F::kMulAddDst, "MulAddDst", A::kMulAddDst, Op::kMulAddDst, kMulAdded},
    {F::kFusedMulAdd, "FusedMulAdd", A::kMulAdd, Op::kFusedMulAdd, kMulAddedOrBf16},
    {F::kMulAddRelu, "MulAddRelu", A::kMulAddRelu, Op::kFusedMulAddRelu, kMulAdded},
    {F::kAddReluCast, "AddReluCast", A::kAddRelu, Op::kAddRelu, kNarrowed},
    {F::kSubReluCast, "SubReluCast", A::kSubRelu, Op::kSubRelu, kNarrowed},
    {F::kMulCast, "MulCast", A::kMul, Op::kMul, {{kF16}, {kF16, kI64}}},
    {F::kPrelu, "Prelu", A::kPrelu, Op::kLeakyRelu, {{}, kFloats}},
    {F::kAbsSub, "AbsSub", A::kAbsSub, Op::kSub, {{}, kFloats}},
    {F::kExpSub, "ExpSub", A::kExpSub, Op::kExp, {{}, kFloats}},
    {F::kAdds, "Adds", A::kAdd, Op::kAdds, kWithScalar},
    {F::kSubs, "Subs", A::kSub, Op::kAdds, {{}, kWideNumbers}},
    {F::kMuls, "Muls", A::kMul, Op::kMuls, {kNumbers, kWideNumbers}},
    {F::kMulsCast, "MulsCast", A::kMul, Op::kMuls, {{}, {kF32}}, Rounding::kRound},
    {F::kDivs, "Divs", A::kDiv, Op::kDiv, {{}, kFloats | kInts64}},
    {F::kMaxs, "Maxs", A::kMax, Op::kMaxs, kWithScalar},
    {F::kMins, "Mins", A::kMin, Op::kMins, kWithScalar},
    {F::kAnds, "Ands", A::kAnd, Op::kAnd, {{}, kInts16 | kInts64}},
    {F::kOrs, "Ors", A::kOr, Op::kOr, {{}, kInts16 | kInts64}},
    {F::kAxpy, "Axpy", A::kMulAddDst, Op::kAxpy, kMulAddedOrBf16},
    {F::kLeakyRelu, "LeakyRelu", A::kPrelu, Op::kLeakyRelu, kOnlyFloats},
    {F::kShiftLeft, "ShiftLeft", A::kShiftLeft, Op::kShiftLeft, kShifted},
    {F::kShiftRight, "ShiftRight", A::kShiftRight, Op::kShiftRight, kShifted},
    {F::kShiftRightRounded,
     "ShiftRight with roundEn",
     A::kShiftRightRounded,
     Op::kShiftRight,
     {{kI16, kI32}, {}}},
    {F::kAbs, "Abs", A::kAbs, Op::kAbs, {kFloats, kSignedNumbers}},
    {F::kNeg, "Neg", A::kNeg, Op::kAbs, {{}, kSignedNumbers}},
    {F::kRelu, "Relu", A::kRelu, Op::kRelu, {{kF16, kF32, kI32}, {kF16, kF32, kI32, kI64}}},
    {F::kNot, "Not", A::kNot, Op::kNot, {kInts16, kInts | kFloats}},
    {F::kExp, "Exp", A::kExp, Op::kExp, kOnlyFloats},
    {F::kLn, "Ln", A::kLn, Op::kLn, kOnlyFloats},
    {F::kSqrt, "Sqrt", A::kSqrt, Op::kSqrt, kOnlyFloats},
    {F::kRsqrt, "Rsqrt", A::kRsqrt, Op::kRsqrt, kOnlyFloats},
    {F::kReciprocal, "Reciprocal", A::kReciprocal, Op::kReciprocal, kOnlyFloats},
    {F::kDuplicate, "Duplicate", A::kCopy, Op::kDuplicate, {k16And32, kAll}},
    {F::kCopy, "Copy", A::kCopy, Op::kCopy, {k16And32, kAll}},
};
static_assert(std::size(kFunctions) == Index(F::kCopy) + 1 &&
              std::ranges::is_sorted(kFunctions, {}, &FunctionInfo::function));

}  // namespace

const FunctionInfo& InfoOf(Function function) { return kFunctions[Index(function)]; }

bool Produces(Function function, ElementType source, ElementType result) {
  switch (function) {
    case F::kAddReluCast:
    case F::kSubReluCast:
      return result == (source == kF32 ? kF16 : source == kI64 ? kI32 : kI8);
    case F::kMulCast:
      return source == kI64 ? result == kI32 : kInts8.Has(result);
    case F::kMulsCast:
      return result == kF16;
    case F::kMulAddDst:
    case F::kAxpy:
    case F::kExpSub:
      return result == source || (source == kF16 && result == kF32);
    default:
      return result == source;
  }
}

}  // namespace aicsim::isa::vector
