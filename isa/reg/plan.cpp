#include "isa/reg/plan.h"

#include <fmt/core.h>

#include <utility>

#include "isa/reg/carries.h"
#include "isa/reg/compute.h"
#include "isa/reg/ub_access.h"

namespace aicsim::isa::reg {
namespace {

const Program& Checked(const Program& program, const Target& target,
                       std::vector<Problem>& problems) {
  std::vector<bool> is_checked(program.calls().size());
  Description description;
  for (const Step& step : program.steps()) {
    if (step.is_given) continue;
    const Call& call = program.CallOf(step);
    if (ReadsUb(step.opcode) || WritesUb(step.opcode)) CheckAddress(step, call, problems);
    if (!IsComputed(step.opcode) || is_checked[step.call]) continue;
    is_checked[step.call] = true;
    description.Reset(target);
    description.name = call.name;
    try {
      CheckTypes(step, description);
    } catch (const KernelFault& fault) {
      throw CallFault(fault, call);
    }
    for (const Description::Warning& warning : description.warnings)
      AddOnce(problems, {warning.severity, warning.kind, warning.message, {}, call.site});
  }
  return program;
}

void Report(Plan& plan, uint32_t index, FaultKind kind, std::string_view message, const char* hint,
            Severity severity = Severity::kError) {
  const Call& call = plan.CallOf(index);
  AddOnce(plan.problems, {.severity = severity,
                          .kind = kind,
                          .message = fmt::format("{}: {}", call.name, message),
                          .hint = hint,
                          .site = call.site});
}

void CheckOperands(Plan& plan, uint32_t index) {
  const uint32_t unset = plan.used.UnsetSlots(index);
  if (unset == 0) return;
  const Step& step = plan.step(index);
  const bool takes_masks = step.opcode >= Opcode::kMaskPattern && IsComputed(step.opcode);
  // What a merge leaves of the target often goes no further.
  if ((unset & step.foreign & ~(1 << kMergedSlot)) != 0) {
    Report(plan, index, FaultKind::kState, "it uses a register that another vector function wrote",
           "no register outlives its function; compute it again, or pass it through UB");
  } else if ((unset >> kMaskSlot & 1) != 0 ||
             (takes_masks && plan.masks.IsKnown(ResultOf(index)))) {
    Report(plan, index, FaultKind::kUninitialized, "it uses a mask that nothing has written",
           "set it with CreateMask or UpdateMask; here every lane is active");
  } else if (plan.uses_unset == nullptr) {
    plan.uses_unset = &plan.CallOf(index);
  }
}

// The bytes up to the first block's end come from the carry.
void CheckLoadCarry(Plan& plan, uint32_t index) {
  const Step& step = plan.step(index);
  const uint64_t from_carry = (kBlockBytes - step.scalar % kBlockBytes) % kBlockBytes;
  if ((plan.used.Of(ResultOf(index)) & ByteSet::First(from_carry)).empty()) return;
  if (step.sources[0] != kNoResult) {
    const Step& last = plan.step(StepOf(step.sources[0]));
    const uint64_t next = last.scalar + (last.opcode == Opcode::kLoadUnAlign ? last.count : 0);
    if (last.is_given || (ReadsUb(last.opcode) && BlockOf(next) == BlockOf(step.scalar))) return;
  }
  Report(plan, index, FaultKind::kState,
         fmt::format("its unaligned register does not hold the block of UB address {:#x}",
                     step.scalar),
         "call LoadUnAlignPre first, and again wherever the address jumps");
}

// A Squeeze leaves its count for one store.
void CheckSqueezes(Plan& plan, bool goes_on) {
  constexpr const char* kHint = "Squeeze with STORE_REG and StoreUnAlign must alternate";
  if (!plan.program.given().empty()) return;
  bool has_count = false;
  uint32_t last_squeeze = 0;
  for (uint32_t index = 0; const Step& step : plan.program.steps()) {
    const bool squeezes = step.opcode == Opcode::kSqueeze;
    if (step.Has(kUsesAr) && step.opcode != Opcode::kStoreUnAlignPost &&
        std::exchange(has_count, squeezes) == squeezes) {
      Report(plan, index, FaultKind::kState,
             squeezes ? "no StoreUnAlign has taken the count of the last Squeeze"
                      : "no Squeeze has left a count for it",
             kHint);
    }
    if (squeezes && step.Has(kUsesAr)) last_squeeze = index;
    ++index;
  }
  if (has_count && !goes_on) {
    Report(plan, last_squeeze, FaultKind::kState,
           "no StoreUnAlign takes its count, so AR does not get it", kHint, Severity::kWarning);
  }
}

bool IsSteered(const Plan& plan, const Step& step) {
  if (step.is_given || IsComputed(step.opcode)) return false;
  if (HasIndices(step.opcode) || step.Has(kUsesAr)) return true;
  if (!IsUnalignedStore(step.opcode)) return LaneBytes(step) != 0 && !plan.masks.IsKnown(step.mask);
  const Result carry = step.sources[CarrySlot(step)];
  return carry != kNoResult && plan.is_steered[StepOf(carry)];
}

}  // namespace

Plan::Plan(const Program& recorded, const Target& target, bool goes_on)
    : program(recorded),
      ub_bytes(target.memory_bytes[Index(Memory::kUb)]),
      masks(Checked(program, target, problems)),
      used(program, masks, goes_on),
      schedule(program, masks, used, ub_bytes, goes_on) {
  for (uint32_t index = 0; const Step& step : program.steps()) {
    is_steered.push_back(IsSteered(*this, step));
    any_is_steered = any_is_steered || is_steered.back();
    CheckOperands(*this, index);
    if (step.opcode == Opcode::kLoadUnAlign) CheckLoadCarry(*this, index);
    ++index;
  }
  CheckSqueezes(*this, goes_on);
  CheckCarryCount(program, problems);
}

}  // namespace aicsim::isa::reg
