#include "models/timing/vf/sequences.h"

#include "isa/vector/arithmetic.h"

namespace aicsim::models::vf {
namespace {

using isa::ElementType;
using isa::IsAnyOf;
using isa::reg::Opcode;
using isa::reg::Step;
using isa::vector::Arithmetic;
using enum RegisterOp;

Sequence operator+(Sequence first, const Sequence& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Sequence Times(int count, const Sequence& part) {
  return count == 0 ? Sequence() : Times(count - 1, part) + part;
}

Sequence One(RegisterOp op) { return {{op}}; }

RegisterOp ByWidth(const Step& step, RegisterOp narrow, RegisterOp wide) {
  return Bits(step.type) <= 16 ? narrow : wide;
}

// Small operands are scaled up first, and their results put right.
Sequence Rescaled(const Step& step, RegisterOp op) {
  if (!step.Has(isa::reg::kKeepsSubnormals)) return One(op);
  return {{kMul}, {kLogic, 2}, {op}, {kMul}, {kLogic}};
}

Sequence Exponential(const Step& step) {
  const RegisterOp exp = ByWidth(step, kExp16, kExp32);
  if (!step.Has(isa::reg::kKeepsSubnormals)) return One(exp);
  // A small result is the square of that for half the operand.
  return {{ByWidth(step, kDiv16, kDiv32)}, {exp, 2}, {kMul}, {kLogic, 2}};
}

Sequence Quotient(const Step& step) {
  const RegisterOp divide = ByWidth(step, kDiv16, kDiv32);
  // No source shows the compiler's sequence: this is a float quotient, corrected once.
  if (!IsFloat(step.type))
    return {{kCast, 2}, {kDiv32}, {kCast}, {kIntegerMul}, {kIntegerAdd}, {kLogic}, {kIntegerAdd}};
  Sequence quotient = One(divide);
  // The remainders of the quotient and of its two neighbours choose among them.
  if (step.Has(isa::reg::kRefined)) {
    quotient = quotient + Sequence{{kLogic, 6}, {kIntegerAdd, 3}, {kLogic, 4}, {kIntegerAdd, 2},
                                   {kMul, 3},   {kMul, 3},        {kUnary, 3}, {kLogic, 2},
                                   {kLogic, 2}, {kLogic, 2}};
  }
  if (!step.Has(isa::reg::kKeepsSubnormals)) return quotient;
  const Sequence cases = Times(3, {{kLogic, 4}, {kMask, 3}, {kLogic, 4}, {kAdd, 2}});
  return cases + quotient + cases;
}

// In pairs of 32-bit words: a float reciprocal, two rounds of Newton's method, the product, and two
// corrections.
Sequence WideQuotient() {
  const Sequence sum = Times(2, One(kIntegerAdd));
  const Sequence product = Times(3, One(kIntegerMul));
  const Sequence high_product = Sequence{{kIntegerMul, 4}} + Times(3, sum);
  const Sequence choice = {{kLogic, 3}, {kMask}, {kLogic, 2}};
  return Sequence{{kShuffle}, {kCast, 2}, {kDiv32}, {kCast, 2}, {kShuffle}} +
         Times(3, product + high_product + sum) + Times(2, choice + sum + sum);
}

Sequence ArithmeticSequence(const Step& step) {
  const auto arithmetic = static_cast<Arithmetic>(step.mode);
  const RegisterOp add = IsFloat(step.type) ? kAdd : kIntegerAdd;
  const RegisterOp multiply = IsFloat(step.type) ? kMul : kIntegerMul;
  const RegisterOp divide = ByWidth(step, kDiv16, kDiv32);
  switch (arithmetic) {
    case Arithmetic::kAdd:
    case Arithmetic::kSub:
    case Arithmetic::kAbsSub:
      return One(add);
    case Arithmetic::kAddRelu:
    case Arithmetic::kSubRelu:
      return {{add}, {kUnary}};
    case Arithmetic::kMul:
    case Arithmetic::kMulAddDst:
    case Arithmetic::kMulAdd:
    case Arithmetic::kPrelu:
      return One(multiply);
    case Arithmetic::kMulAddRelu:
      return {{multiply}, {kUnary}};
    case Arithmetic::kAbs:
    case Arithmetic::kNeg:
      return One(IsFloat(step.type) ? kUnary : kIntegerAdd);
    case Arithmetic::kRelu:
    case Arithmetic::kNot:
      return One(kUnary);
    case Arithmetic::kDiv:
      return Bits(step.type) == 64 ? WideQuotient() : Quotient(step);
    case Arithmetic::kExp:
    case Arithmetic::kExpSub:
      return Exponential(step);
    case Arithmetic::kLn:
      return Rescaled(step, ByWidth(step, kLn16, kLn32));
    case Arithmetic::kSqrt:
      return Rescaled(step, divide);
    case Arithmetic::kRsqrt:
      return {{divide}, {divide}};
    case Arithmetic::kReciprocal:
      return One(divide);
    default:
      return One(kLogic);
  }
}

// Half goes through float.
Sequence Logarithm(const Step& step) {
  if (Bits(step.type) > 16) return Rescaled(step, kLn32) + One(kMul);
  return {{kShuffle}, {kFloatCast, 2}, {kLn32, 2}, {kMul, 2}, {kFloatCast, 2}, {kShuffle}};
}

bool IsBetweenFloats(const Step& step) {
  const auto is_plain = [](ElementType type) { return IsFloat(type) && !IsNarrowFloat(type); };
  return is_plain(step.type) && is_plain(step.source_type) &&
         Bits(step.type) != Bits(step.source_type);
}

Sequence Reduction(const Step& step) {
  const bool sums = static_cast<isa::vector::Reduction>(step.mode) == isa::vector::Reduction::kSum;
  if (step.opcode == Opcode::kReduceBlocks) return One(sums ? kBlockSum : kBlockExtreme);
  return One(sums ? kSum : kExtreme);
}

Sequence Zeroing(const Step& step) {
  switch (step.opcode) {
    case Opcode::kArithmetic:
      return ArithmeticSequence(step);
    case Opcode::kLog2:
    case Opcode::kLog10:
      return Logarithm(step);
    case Opcode::kMull:
      return One(kIntegerMul);
    case Opcode::kAddCarry:
    case Opcode::kSubCarry:
      return One(kIntegerAdd);
    case Opcode::kMulsCast:
      return One(kMul);
    case Opcode::kExpSub:
      return One(kExp32);
    case Opcode::kCast:
      return One(IsBetweenFloats(step) ? kFloatCast : kCast);
    case Opcode::kTruncate:
      return One(kCast);
    case Opcode::kDuplicate:
      // Only a scalar without a mask can use either port.
      return One(step.Has(isa::reg::kScalarB) && !step.Has(isa::reg::kMasked) ? kLogic : kShuffle);
    case Opcode::kArange:
      return One(IsFloat(step.type) ? kAdd : kIntegerAdd);
    case Opcode::kReduce:
    case Opcode::kReduceBlocks:
      return Reduction(step);
    case Opcode::kReducePairs:
    case Opcode::kInterleave:
    case Opcode::kDeInterleave:
    case Opcode::kPack:
    case Opcode::kUnPack:
    case Opcode::kPermute:
    case Opcode::kMaskInterleave:
    case Opcode::kMaskDeInterleave:
    case Opcode::kMaskPack:
    case Opcode::kMaskUnPack:
    case Opcode::kMaskFromBits:
      return One(kShuffle);
    case Opcode::kSqueeze:
      return One(kSqueeze);
    case Opcode::kUnsqueeze:
      return One(kUnsqueeze);
    case Opcode::kHistogram:
      return One(kHistogram);
    case Opcode::kMaskPattern:
    case Opcode::kMaskLeading:
    case Opcode::kMaskLogic:
    case Opcode::kMaskFromSpr:
    case Opcode::kClearAr:
      return One(kMask);
    case Opcode::kGather:
    case Opcode::kGatherBlocks:
      return One(kGather);
    case Opcode::kScatter:
      return One(kScatter);
    default:
      if (ReadsUb(step.opcode)) return One(kLoad);
      return One(WritesUb(step.opcode) ? kStore : kLogic);
  }
}

}  // namespace

Sequence SequenceOf(const Step& step) {
  // The hardware merges only in a move or a fill. Any other result is moved in afterwards.
  const bool moves = step.Has(isa::reg::kMerges) && IsComputed(step.opcode) &&
                     !IsAnyOf(step.opcode, Opcode::kMove, Opcode::kDuplicate);
  return moves ? Zeroing(step) + One(kLogic) : Zeroing(step);
}

}  // namespace aicsim::models::vf
