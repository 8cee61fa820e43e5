#include "models/diagnosis/mode_watch.h"

#include <fmt/core.h>

namespace aicsim::models {
namespace {

struct Mode {
  const char* name;
  const char* off;
  bool (*is_on)(const isa::Registers&);
};

// The mask's bits are left out: every call that takes a mask leaves them changed.
constexpr std::array<Mode, ModeWatch::kModes> kWatched = {{
    {"an atomic mode", "SetAtomicNone()",
     [](const isa::Registers& r) { return r.transfer.atomic.op != isa::AtomicOp::kNone; }},
    {"the mask's counter mode", "SetMaskNorm() and ResetMask()",
     [](const isa::Registers& r) { return r.vector.counter_mode; }},
    {"HF32 mode", "SetHF32Mode(false)", [](const isa::Registers& r) { return r.cube.hf32; }},
}};

}  // namespace

void ModeWatch::BeforeWrite(const isa::Registers& registers) {
  for (size_t i = 0; i < kModes; ++i) {
    const bool on = kWatched[i].is_on(registers);
    if (on != states_[i].on) states_[i] = {on, true, last_write_};
  }
  last_write_ = CurrentSite();
}

void ModeWatch::EndBlock(const isa::Registers& registers, CoreId core, Findings& findings) {
  BeforeWrite(registers);
  for (size_t i = 0; i < kModes; ++i) {
    State& state = states_[i];
    if (state.on && state.by_this_block) {
      findings.Add({.severity = isa::Severity::kWarning,
                    .kind = isa::FaultKind::kState,
                    .message = fmt::format(
                        "the kernel ends with {} on, which the next kernel on this core inherits",
                        kWatched[i].name),
                    .hint = fmt::format("call {} before the kernel ends", kWatched[i].off),
                    .locations = {{state.site, "switched on here"}},
                    .core = CoreName(core)});
    }
    state.by_this_block = false;
  }
}

}  // namespace aicsim::models
