// The choices that a vector instruction offers. Kernels include this, so it stays light.
#pragma once

#include <cstdint>

namespace aicsim::isa::vector {

// The elementwise functions, named as in the manual.
enum class Function : uint8_t {
  kAdd,
  kSub,
  kMul,
  kDiv,
  kMax,
  kMin,
  kAnd,
  kOr,
  kAddRelu,
  kSubRelu,
  kMulAddDst,
  kFusedMulAdd,
  kMulAddRelu,
  kAddReluCast,
  kSubReluCast,
  kMulCast,
  kPrelu,
  kAbsSub,
  kExpSub,
  kAdds,
  kSubs,
  kMuls,
  kMulsCast,
  kDivs,
  kMaxs,
  kMins,
  kAnds,
  kOrs,
  kAxpy,
  kLeakyRelu,
  kShiftLeft,
  kShiftRight,
  kShiftRightRounded,
  kAbs,
  kNeg,
  kRelu,
  kNot,
  kExp,
  kLn,
  kSqrt,
  kRsqrt,
  kReciprocal,
  kDuplicate,
  kCopy,
};

// These three are in the order of the manual's RoundMode, CMPMODE and ReduceOrder.
enum class Rounding : uint8_t { kNone, kRint, kFloor, kCeil, kRound, kTrunc, kOdd, kHybrid };
enum class Comparison : uint8_t { kLt, kGt, kEq, kLe, kGe, kNe };
enum class ExtremeOrder : uint8_t { kValueIndex, kIndexValue, kValue, kIndex };

constexpr bool IsNearestEven(Rounding rounding) {
  return rounding == Rounding::kNone || rounding == Rounding::kRint;
}

// Mull gives the low and the high half of each product.
enum class TwoResultForm : uint8_t { kInterleave, kDeInterleave, kMull };

enum class Reduction : uint8_t { kSum, kMax, kMin };
// What one result of a reduction covers.
enum class Group : uint8_t { kPair, kBlock, kRepeat };

}  // namespace aicsim::isa::vector
