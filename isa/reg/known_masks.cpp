#include "isa/reg/known_masks.h"

#include <map>

#include "isa/reg/compute.h"

namespace aicsim::isa::reg {
namespace {

// With the room that Operands promises.
struct alignas(kBlockBytes) Room {
  std::byte bytes[2 * kRegisterBytes] = {};
};

}  // namespace

KnownMasks::KnownMasks(const Program& program) : entries_(2 * program.steps().size()) {
  std::map<ByteSet, uint32_t> numbers = {{distinct_.front(), 0}};
  const auto number_of = [&](const ByteSet& bits) {
    const auto [entry, is_new] = numbers.try_emplace(bits, distinct_.size());
    if (is_new) distinct_.push_back(bits);
    return entry->second;
  };
  Room inputs[kSlots];
  Room outputs[2];
  for (uint32_t index = 0; const Step& step : program.steps()) {
    Entry* results = &entries_[ResultOf(index++)];
    if (KindOfResult(step, 0) != RegisterKind::kMask) continue;
    if (step.is_given) {
      results[0] = {number_of(ByteSet::Of(program.given()[step.scalar].data())), true};
      continue;
    }
    if (!CanCompute(program, step)) {
      results[0].number = number_of(BoundOn(step));
      continue;
    }
    for (Slot slot = 0; slot < kSlots; ++slot) {
      const Result operand = step.operand(slot);
      const bool is_given = operand != kNoResult && !IsKnown(operand);
      std::memcpy(inputs[slot].bytes,
                  is_given ? program.given()[program.steps()[StepOf(operand)].scalar].data()
                           : BitsOf(operand).data(),
                  kMaskBytes);
    }
    Compute(step, {.sources = {inputs[0].bytes, inputs[1].bytes, inputs[2].bytes},
                   .mask = step.Has(kMasked) ? inputs[kMaskSlot].bytes : nullptr,
                   .merged = step.Has(kMerges) ? inputs[kMergedSlot].bytes : nullptr,
                   .results = {outputs[0].bytes, outputs[1].bytes}});
    for (uint32_t which = 0; which < 2; ++which) {
      if (KindOfResult(step, which) == RegisterKind::kMask)
        results[which] = {number_of(ByteSet::Of(outputs[which].bytes)), true};
    }
  }
}

bool KnownMasks::CanCompute(const Program& program, const Step& step) const {
  using enum Opcode;
  if (step.opcode == kMaskFromSpr) return program.steps()[StepOf(step.sources[0])].is_given != 0;
  if (IsAnyOf(step.opcode, kCompare, kMaskFromBits, kLoadMask)) return false;
  for (Slot slot = 0; slot < kSlots; ++slot) {
    if (!IsKnown(step.operand(slot))) return false;
  }
  return true;
}

ByteSet KnownMasks::BoundOn(const Step& step) const {
  if (step.Has(kMerges)) return ByteSet::All();
  if (step.opcode == Opcode::kCompare) return BitsOf(step.mask).Widened(Bytes(step.type));
  if (step.opcode != Opcode::kMaskLogic) return ByteSet::All();
  const ByteSet& a = BitsOf(step.sources[0]);
  const ByteSet& b = BitsOf(step.sources[1]);
  switch (static_cast<MaskLogic>(step.mode)) {
    case MaskLogic::kMove:
      return a & BitsOf(step.mask);
    case MaskLogic::kNot:
      return BitsOf(step.mask);
    case MaskLogic::kAnd:
      return a & b & BitsOf(step.mask);
    case MaskLogic::kSelect:
      return a | b;
    default:
      return (a | b) & BitsOf(step.mask);
  }
}

}  // namespace aicsim::isa::reg
