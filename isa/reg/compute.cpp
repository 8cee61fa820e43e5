#include "isa/reg/compute.h"

#include "isa/reg/families.h"
#include "isa/vector/arithmetic.h"

namespace aicsim::isa::reg {

RegisterKind KindOfSource(const Step& step, uint32_t which) {
  using enum Opcode;
  using enum RegisterKind;
  const auto first = [which](uint32_t count, RegisterKind kind) {
    return which < count ? kind : kNone;
  };
  if (which == 1 && step.Has(kScalarB)) return kNone;
  switch (step.opcode) {
    case kArithmetic: {
      const auto arithmetic = static_cast<vector::Arithmetic>(step.mode);
      return first(IsUnary(arithmetic) ? 1 : ReadsTarget(arithmetic) ? 3 : 2, kData);
    }
    case kAddCarry:
    case kSubCarry:
      return which < 2 ? kData : step.sources[2] != kNoResult ? kMask : kNone;
    case kXor:
    case kMull:
    case kMulsCast:
    case kExpSub:
    case kCompare:
    case kSelect:
    case kInterleave:
    case kDeInterleave:
    case kPermute:
    case kHistogram:
      return first(2, kData);
    case kDuplicate:
      return which == 1 ? kData : kNone;
    case kArange:
    case kUnsqueeze:
    case kMaskPattern:
    case kMaskLeading:
    case kMaskFromSpr:
      return kNone;
    case kMaskLogic:
      return first(static_cast<MaskLogic>(step.mode) <= MaskLogic::kNot ? 1 : 2, kMask);
    case kMaskInterleave:
    case kMaskDeInterleave:
      return first(2, kMask);
    case kMaskPack:
    case kMaskUnPack:
      return first(1, kMask);
    default:
      return first(1, kData);
  }
}

void Compute(const Step& step, const Operands& operands) {
  switch (step.opcode) {
    using enum Opcode;
      // clang-format off
    case kArithmetic: return ComputeArithmetic(step, operands);
    case kXor: return ComputeXor(step, operands);
    case kLog2: case kLog10: return ComputeLogarithm(step, operands);
    case kAddCarry: case kSubCarry: return ComputeCarry(step, operands);
    case kMulsCast: return ComputeMulsCast(step, operands);
    case kExpSub: return ComputeExpSub(step, operands);
    case kCast: case kTruncate: return ComputeCast(step, operands);
    case kCompare: return ComputeCompare(step, operands);
    case kSelect: return ComputeSelect(step, operands);
    case kDuplicate: return ComputeDuplicate(step, operands);
    case kArange: return ComputeArange(step, operands);
    case kMove: return ComputeMove(step, operands);
    case kReduce: case kReduceBlocks: case kReducePairs: return ComputeReduction(step, operands);
    case kMull: case kInterleave: case kDeInterleave: return ComputeTwoResults(step, operands);
    case kPack: return ComputePack(step, operands);
    case kUnPack: return ComputeUnPack(step, operands);
    case kSqueeze: return ComputeSqueeze(step, operands);
    case kUnsqueeze: return ComputeUnsqueeze(step, operands);
    case kPermute: return ComputePermute(step, operands);
    case kHistogram: return ComputeHistogram(step, operands);
    default: return ComputeMask(step, operands);
      // clang-format on
  }
}

}  // namespace aicsim::isa::reg
