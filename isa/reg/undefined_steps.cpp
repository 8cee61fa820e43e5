#include "isa/reg/undefined_steps.h"

namespace aicsim::isa::reg {
namespace {

size_t BytesOfResult(const Step& step, uint32_t which) {
  const RegisterKind kind = KindOfResult(step, which);
  return kind == RegisterKind::kData   ? kRegisterBytes
         : kind == RegisterKind::kMask ? kMaskBytes
                                       : 0;
}

// Keeps the marks that are made both with no lane active and with all that could be.
void FollowEitherMask(const Step& step, const ByteSet& most, const Operands& bits, Operands values,
                      const Shadow& shadow) {
  values.mask = most.data();
  FollowUndefined(step, bits, values, false);

  const ByteSet none;
  alignas(64) std::byte marks[2][kRegisterBytes];
  Operands idle = bits;
  idle.results[0] = marks[0];
  idle.results[1] = marks[1];
  values.mask = none.data();
  FollowUndefined(step, idle, values, false);

  for (uint32_t which = 0; which < 2; ++which) {
    const size_t bytes = BytesOfResult(step, which);
    if (std::memcmp(bits.results[which], marks[which], bytes) == 0) continue;
    shadow.asks_for_values = true;
    for (size_t i = 0; i < bytes; ++i) bits.results[which][i] &= marks[which][i];
  }
}

}  // namespace

void FollowWithoutData(const Step& step, const KnownMasks& masks, const Operands& bits,
                       const Operands& values, const Shadow& shadow) {
  if (!HasUndefinedOperand(step, bits)) return FollowUndefined(step, bits, values, false);
  if (step.opcode == Opcode::kMaskLogic) {
    shadow.asks_for_values = true;
    std::memset(bits.results[0], 0, kMaskBytes);
    return;
  }
  if (FollowsValues(step)) shadow.asks_for_values = true;
  masks.IsKnown(step.mask) ? FollowUndefined(step, bits, values, false)
                           : FollowEitherMask(step, masks.BitsOf(step.mask), bits, values, shadow);
}

void NoteMixing(const Call& call, const Operands& bits, const Shadow& shadow) {
  std::byte* results = bits.results[0];
  const size_t bytes = bits.registers * kRegisterBytes;
  if (shadow.skips_mixing) {
    std::memset(results, 0, bytes);
  } else if (shadow.mixing_call == nullptr &&
             std::any_of(results, results + bytes, [](std::byte b) { return b != std::byte{}; })) {
    shadow.mixing_call = &call;
  }
}

}  // namespace aicsim::isa::reg
