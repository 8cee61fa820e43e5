#include "isa/reg/undefined_steps.h"

namespace aicsim::isa::reg {
namespace {

size_t BytesOfResult(const Step& step, uint32_t which) {
  const RegisterKind kind = KindOfResult(step, which);
  return kind == RegisterKind::kData   ? kRegisterBytes
         : kind == RegisterKind::kMask ? kMaskBytes
                                       : 0;
}

// Keeps the marks that are made both with the most and with the fewest bits set in unknown masks.
void FollowBothWays(const Step& step, const Operands& bits, const Operands& most,
                    const Operands& fewest, const Shadow& shadow) {
  FollowUndefined(step, bits, most, false);
  alignas(64) std::byte marks[2][kRegisterBytes];
  Operands other = bits;
  other.results[0] = marks[0];
  other.results[1] = marks[1];
  FollowUndefined(step, other, fewest, false);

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
  if (FollowsValues(step)) shadow.asks_for_values = true;
  const bool is_logic = step.opcode == Opcode::kMaskLogic;
  if (!is_logic && masks.IsKnown(step.mask)) return FollowUndefined(step, bits, values, false);
  // The two extremes bound the marks only where no operand can undo another.
  if (is_logic && !masks.IsKnown(step.mask)) {
    shadow.asks_for_values = true;
    std::memset(bits.results[0], 0, kMaskBytes);
    return;
  }
  const ByteSet none;
  Operands most = values;
  Operands fewest = values;
  const auto bound = [&](Result mask, const std::byte*& high, const std::byte*& low) {
    if (masks.IsKnown(mask)) return;
    high = masks.BitsOf(mask).data();
    low = none.data();
  };
  bound(step.mask, most.mask, fewest.mask);
  for (int i = 0; is_logic && i < 2; ++i)
    bound(step.sources[i], most.sources[i], fewest.sources[i]);
  FollowBothWays(step, bits, most, fewest, shadow);
}

bool HasTwinSources(const Program& program, const Step& step) {
  // Bounds the search for a store between them.
  constexpr uint32_t kMostApart = 64;
  const auto [first, second] = std::minmax(step.sources[0], step.sources[1]);
  if (second == kNoResult || first % 2 != second % 2 || StepOf(second - first) > kMostApart)
    return false;
  const auto loads = program.steps().subspan(StepOf(first), StepOf(second - first) + 1);
  const Step& a = loads.front();
  const Step& b = loads.back();
  return a.opcode == Opcode::kLoad && b.opcode == a.opcode && b.scalar == a.scalar &&
         b.mode == a.mode && b.type == a.type &&
         std::ranges::none_of(loads, WritesUb, &Step::opcode);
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
