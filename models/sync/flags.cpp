#include "models/sync/flags.h"

#include <fmt/core.h>

#include <utility>

namespace aicsim::models {
namespace {

constexpr const char* kSetOnceHint = "wait for the first set, or give the second another event id";

}  // namespace

std::string EventName(const Flag& flag) {
  return fmt::format("{}_{}", ManualName(flag.from), ManualName(flag.to));
}

void Flags::IssueSet(const Event& set, Findings& findings) {
  const size_t index = IndexOf(set.flag);
  State& state = states_[index];
  if (!is_used_[index]) {
    is_used_[index] = true;
    used_.push_back(set.flag);
  }
  if (state.left_over) {
    state = {};
  } else if (state.balance > 0) {
    findings.Add(
        {.severity = isa::Severity::kWarning,
         .kind = isa::FaultKind::kFlag,
         .message = fmt::format(
             "flag {} {} is set twice with no wait between, which the manual leaves undefined",
             EventName(set.flag), set.flag.id),
         .hint = kSetOnceHint,
         .locations = {{set.site, "set again here"}, {state.last_set, "first set here"}},
         .core = CoreName(set.core)});
  }
  ++state.balance;
  state.set_before = std::exchange(state.last_set, set.site);
}

void Flags::IssueDrain(const Event& barrier, Findings& findings) const {
  for (const Flag& flag : used_) {
    const State& state = (*this)[flag];
    if (state.balance <= 1) continue;
    findings.Add({.kind = isa::FaultKind::kFlag,
                  .message = fmt::format("flag {} {} is set twice, and a barrier over all pipes "
                                         "comes before the first wait: the chip hangs",
                                         EventName(flag), flag.id),
                  .hint = kSetOnceHint,
                  .locations = {{state.last_set, "set again here"},
                                {state.set_before, "first set here"},
                                {barrier.site, "hangs here"}},
                  .core = CoreName(barrier.core)});
  }
}

void Flags::IssueWait(const Event& wait) {
  State& state = (*this)[wait.flag];
  state.left_over = false;
  --state.balance;
}

void Flags::EndBlock(CoreId core, Findings& findings) {
  for (const Flag& flag : used_) {
    State& state = (*this)[flag];
    is_used_[IndexOf(flag)] = false;
    if (state.balance <= 0) continue;
    findings.Add({.severity = isa::Severity::kWarning,
                  .kind = isa::FaultKind::kFlag,
                  .message = fmt::format("flag {} {} is still set at the end of the kernel, so the "
                                         "next kernel's wait would pass too early",
                                         EventName(flag), flag.id),
                  .hint = fmt::format("add WaitFlag<HardEvent::{}>({}) before the kernel ends",
                                      EventName(flag), flag.id),
                  .locations = {{state.last_set, "set here"}},
                  .core = CoreName(core)});
    state = {
        .balance = 1, .left_over = true, .last_set = state.last_set, .arrivals = {Milestone{}}};
  }
  used_.clear();
}

}  // namespace aicsim::models
