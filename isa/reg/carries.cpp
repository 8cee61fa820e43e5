#include "isa/reg/carries.h"

#include <fmt/core.h>

#include "isa/reg/ub_access.h"

namespace aicsim::isa::reg {
namespace {

// For loads, and as many for stores.
constexpr size_t kCarryRegisters = 4;

Result CarryInto(const Step& step) {
  if (IsUnalignedStore(step.opcode)) return step.sources[CarrySlot(step)];
  return step.opcode == Opcode::kLoadUnAlign ? step.sources[0] : kNoResult;
}

}  // namespace

Problem NeverFlushed(const Call& call, ByteRange held) {
  return {.kind = FaultKind::kState,
          .message = fmt::format("{}: its last bytes never reach UB [{:#x}, {:#x})", call.name,
                                 held.begin, held.end),
          .hint = "call StoreUnAlignPost after the last store",
          .site = call.site};
}

void CheckCarryCount(const Program& program, std::vector<Problem>& problems) {
  std::vector<Result> needed[2];  // By later loads, and by later stores.
  for (auto index = static_cast<uint32_t>(program.steps().size()); index-- > 0;) {
    const Step& step = program.steps()[index];
    if (IsComputed(step.opcode) && !step.is_given) continue;
    for (std::vector<Result>& results : needed)
      std::erase_if(results, [index](Result result) { return StepOf(result) == index; });
    const Result carry = CarryInto(step);
    const bool stores = WritesUb(step.opcode);
    std::vector<Result>& live = needed[stores ? 1 : 0];
    if (carry == kNoResult || std::ranges::count(live, carry) != 0) continue;
    live.push_back(carry);
    if (live.size() <= kCarryRegisters) continue;
    const Call& call = program.CallOf(step);
    problems.push_back(
        {.kind = FaultKind::kCapacity,
         .message = fmt::format("{}: more than {} unaligned registers for {} are in use at once",
                                call.name, kCarryRegisters, stores ? "stores" : "loads"),
         .hint = "the vendor's compiler refuses this; end one stream before the next begins",
         .site = call.site});
    return;
  }
}

std::vector<std::pair<Result, Problem>> UnflushedCarries(const Plan& plan) {
  std::vector<uint32_t> open;
  for (uint32_t index = 0; const Step& step : plan.program.steps()) {
    if (IsUnalignedStore(step.opcode)) {
      std::erase(open, StepOf(CarryInto(step)));
      if (step.opcode != Opcode::kStoreUnAlignPost && !plan.is_steered[index])
        open.push_back(index);
    }
    ++index;
  }
  std::vector<std::pair<Result, Problem>> unflushed;
  for (const uint32_t index : open) {
    const Step& step = plan.step(index);
    const uint64_t end = step.scalar + UnalignedBytes(step);
    const ByteRange held = {std::max(BlockOf(end), CarryInto(step) == kNoResult ? step.scalar : 0),
                            end};
    if (!held.empty())
      unflushed.emplace_back(ResultOf(index), NeverFlushed(plan.CallOf(index), held));
  }
  return unflushed;
}

}  // namespace aicsim::isa::reg
