// FollowUndefined against Compute itself: a bit that garbage can change must be marked, and a lane
// that no garbage changes must not be.
#include "tests/isa/reg/rig.h"

namespace aicsim::isa::reg {
namespace {

using enum ElementType;
using enum Opcode;
using A = vector::Arithmetic;

void Scramble(Bank& bank, Bank& undefined, std::mt19937_64& random) {
  for (size_t i = 0; i < kBatchBytes / 8; ++i)
    bank.At<uint64_t>(i) ^= random() & undefined.At<uint64_t>(i);
}

// `slack` is the share of marked lanes that the trials need not have changed.
void ExpectFollowed(const Step& step, bool undefined_mask = false, double slack = 0.02) {
  SCOPED_TRACE(testing::Message() << "opcode " << Index(step.opcode) << " mode " << +step.mode
                                  << " " << Name(step.type)
                                  << (undefined_mask ? ", undefined mask" : ""));
  Rig real;
  Rig bits;
  for (Bank* bank : {&bits.a, &bits.b, &bits.c, &bits.old, &bits.mask}) {
    bank->Fill(0);
    if (bank == &bits.mask && !undefined_mask) continue;
    for (size_t i = 0; i < kBatchBytes / 8; ++i)
      bank->At<uint64_t>(i) = bits.random() % 24 == 0 ? UINT64_MAX : 0;
  }
  if (undefined_mask) bits.mask.At<uint32_t>(21) = UINT32_MAX;
  // Small numbers, so that no result sticks at an infinity or a NaN.
  for (Bank* bank : {&real.a, &real.b, &real.c}) {
    if (!IsFloat(step.source_type)) break;
    for (size_t i = 0; i < kBatchBytes / 2; ++i) (bank->At<uint16_t>(i) &= 0x3ff) |= 0x3c00;
  }
  const Operands values = real.OperandsOf(step);
  Compute(step, values);
  Operands marks = bits.OperandsOf(step);
  marks.mask = undefined_mask ? bits.mask.bytes : nullptr;
  FollowUndefined(step, marks, values, true);

  Bank before[] = {real.first, real.second};
  Bank changed[2];
  for (int trial = 0; trial < 24; ++trial) {
    for (const auto bank : {&Rig::a, &Rig::b, &Rig::c, &Rig::old, &Rig::mask})
      Scramble(real.*bank, bits.*bank, real.random);
    Compute(step, real.OperandsOf(step));
    for (size_t i = 0; i < kBatchBytes / 8; ++i) {
      changed[0].At<uint64_t>(i) |= before[0].At<uint64_t>(i) ^ real.first.At<uint64_t>(i);
      changed[1].At<uint64_t>(i) |= before[1].At<uint64_t>(i) ^ real.second.At<uint64_t>(i);
    }
  }
  for (uint32_t which = 0; which < 2; ++which) {
    const RegisterKind kind = KindOfResult(step, which);
    if (kind == RegisterKind::kNone) continue;
    Bank& marked = which == 0 ? bits.first : bits.second;
    size_t marks_made = 0;
    size_t needless = 0;
    for (size_t i = 0; i < (kind == RegisterKind::kMask ? kBatchBytes / 32 : kBatchBytes / 4);
         ++i) {
      ASSERT_EQ(changed[which].At<uint32_t>(i) & ~marked.At<uint32_t>(i), 0U) << "word " << i;
      marks_made += marked.At<uint32_t>(i) != 0;
      needless += marked.At<uint32_t>(i) != 0 && changed[which].At<uint32_t>(i) == 0;
    }
    EXPECT_LE(needless, 1 + slack * marks_made);
  }
}

TEST(UndefinedRegisters, MarksAreSoundAndTight) {
  for (const bool undefined_mask : {false, true}) {
    const auto expect = [&](const Step& step, double slack = 0.02) {
      ExpectFollowed(step, undefined_mask && step.Has(kMasked), slack);
    };
    for (const A arithmetic :
         {A::kAdd, A::kMul, A::kMulAddDst, A::kAnd, A::kOr, A::kNot, A::kNeg}) {
      expect(StepFor(kArithmetic, kI32, arithmetic, kMasked));
      Step step = StepFor(kArithmetic, kI16, arithmetic, kMasked | kMerges | kScalarB);
      step.scalar = 0x0f01;
      expect(step);
    }
    Step shift = StepFor(kArithmetic, kI32, A::kShiftRight, kMasked | kScalarB);
    shift.scalar = 9;
    expect(shift);
    expect(StepFor(kArithmetic, kF32, A::kMulAdd, kMasked));
    expect(StepFor(kLog2, kF16, 0, kMasked));
    for (const Opcode opcode : {kXor, kMull, kSelect, kPermute, kMove, kDuplicate, kReduceBlocks})
      expect(StepFor(opcode, kU32, 0, kMasked));
    for (const Opcode opcode : {kInterleave, kDeInterleave, kMaskInterleave, kMaskDeInterleave,
                                kMaskPack, kMaskUnPack, kMaskFromBits})
      expect(StepFor(opcode, kU16));
    Step carry = StepFor(kSubCarry, kU32, 0, kMasked);
    carry.sources[2] = 4;
    expect(carry, 0.2);
    expect(StepFor(kCompare, kI16, 0, kMasked), 0.1);
    expect(StepFor(kSqueeze, kU32, 0, kMasked), 0.5);
    expect(StepFor(kUnsqueeze, kU32, 0, kMasked));
    expect(StepFor(kReduce, kI16, 0, kMasked));
    expect(StepFor(kReduce, kF32, 1, kMasked), 0.5);
    expect(StepFor(kReducePairs, kF32, 0, kMasked));
    expect(StepBetween(kHistogram, kU16, kU8, 1, kMasked, 0));
    expect(StepBetween(kCast, kF32, kF16, 0, kMasked, 1));
    expect(StepBetween(kCast, kI4, kI16, 0, kMasked, 2));
    expect(StepBetween(kCast, kU8, kU32, 0, kMasked | kMerges, 2));
    expect(StepBetween(kExpSub, kF32, kF16, 0, kMasked, 1));
    expect(StepBetween(kPack, kU16, kU32, 0, 0, 1));
    expect(StepBetween(kUnPack, kI64, kI32, 0, 0, 1));
    for (int logic = 0; logic <= Index(MaskLogic::kSelect); ++logic)
      expect(StepFor(kMaskLogic, kU8, logic, kMasked));
  }
}

TEST(UndefinedRegisters, ARegisterCancelsItself) {
  for (Step step : {StepFor(kXor, kU32), StepFor(kArithmetic, kI32, A::kSub)}) {
    step.sources[1] = step.sources[0];
    Rig real;
    Rig bits;
    FollowUndefined(step, bits.OperandsOf(step), real.OperandsOf(step), true);
    for (size_t i = 0; i < kBatchBytes / 8; ++i) ASSERT_EQ(bits.first.At<uint64_t>(i), 0U);
  }
}

}  // namespace
}  // namespace aicsim::isa::reg
