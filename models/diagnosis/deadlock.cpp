#include "models/diagnosis/deadlock.h"

#include <fmt/core.h>

#include "models/core/pipe.h"

namespace aicsim::models {
namespace {

struct Stall {
  const Event* event;
  std::string waits_for;
  std::string why;
  std::string hint;
  bool is_root = true;  // Else another stuck pipe holds what would release it.
};

template <class Matches>
bool IsQueued(const Interlock& core, isa::Pipe pipe, Matches&& matches) {
  for (const Operation* operation = core.pipe(pipe)->head(); operation != nullptr;
       operation = operation->next) {
    if (matches(*operation)) return true;
  }
  return false;
}

Stall FlagStall(const Interlock& core, const Event& wait) {
  const Flag& flag = wait.flag;
  const bool queued = IsQueued(core, flag.from, [&](const Operation& operation) {
    return operation.event.kind == EventKind::kSetFlag &&
           Flags::IndexOf(operation.event.flag) == Flags::IndexOf(flag);
  });
  const char* setter = ManualName(flag.from);
  return {
      &wait,
      wait.automatic ? fmt::format("{} (auto-sync)", setter)
                     : fmt::format("flag {} {}", EventName(flag), flag.id),
      queued ? fmt::format("{} would set it but is stuck too", setter)
             : fmt::format("{} was never told to set it", setter),
      queued
          ? "the pipes wait for each other: move a SetFlag before the WaitFlag that holds its pipe"
          : fmt::format("add SetFlag<HardEvent::{}>({}) before this wait; a loop's first wait "
                        "needs one before the loop",
                        EventName(flag), flag.id),
      !queued};
}

Stall UnitFlagStall(const Interlock& core, const Event& instruction) {
  const bool is_mmad = instruction.pipe == isa::Pipe::kCube;
  const bool queued = IsQueued(core, is_mmad ? isa::Pipe::kFixpipe : isa::Pipe::kCube,
                               [](const Operation& operation) {
                                 return operation.event.kind == EventKind::kInstruction &&
                                        operation.description.unit_flag == isa::UnitFlag::kFlip;
                               });
  return {&instruction,
          is_mmad ? "the unit flags of L0C to clear" : "the unit flags of L0C to be set",
          is_mmad ? "no Fixpipe with unitFlag 3 has read all of these blocks"
                  : "no Mmad with unitFlag 3 has written all of these blocks",
          "use unitFlag 3 on the last Mmad of a tile and on its Fixpipe, over the same blocks",
          !queued};
}

std::optional<Stall> StallOf(const Interlock& core, const CrossCore& cross_core,
                             const Event& event) {
  switch (event.kind) {
    case EventKind::kWaitFlag:
      return FlagStall(core, event);
    case EventKind::kInstruction:
      return UnitFlagStall(core, event);
    case EventKind::kCrossCoreWait:
      if (event.flag.mode == kMessageMode) {
        return Stall{&event, "a message of the Matmul object", "the other core never sends it",
                     "every core of the block must reach REGIST_MATMUL_OBJ, and a vector core must "
                     "not wait for its neighbour between Iterate and GetTensorC"};
      }
      return Stall{
          &event, fmt::format("cross-core flag {}", event.flag.id), cross_core.Awaited(event),
          "every core that takes part must reach its CrossCoreSetFlag or SyncAll, and as often"};
    case EventKind::kLock:
      return Stall{&event, fmt::format("mutex {}", event.flag.id), "its holder never unlocks it",
                   "add the missing Mutex::Unlock"};
    default:  // A barrier over all pipes only waits for one of the above.
      return std::nullopt;
  }
}

}  // namespace

std::optional<Finding> DiagnoseDeadlock(const Interlock& core, const CrossCore& cross_core) {
  std::vector<Stall> stalls;
  for (const Pipe* pipe : core.pipes()) {
    if (pipe->head() == nullptr) continue;
    if (auto stall = StallOf(core, cross_core, pipe->head()->event))
      stalls.push_back(std::move(*stall));
  }
  if (stalls.empty()) return std::nullopt;
  std::sort(stalls.begin(), stalls.end(), [](const Stall& a, const Stall& b) {
    return std::pair(!a.is_root, a.event->sequence) < std::pair(!b.is_root, b.event->sequence);
  });
  const Stall& first = stalls.front();
  Finding finding{.kind = isa::FaultKind::kDeadlock,
                  .message = fmt::format("{} waits for ever for {}: {}",
                                         ManualName(first.event->pipe), first.waits_for, first.why),
                  .hint = first.hint,
                  .core = CoreName(core.core())};
  for (const Stall& stall : stalls) {
    finding.locations.push_back(
        {stall.event->site,
         fmt::format("{} waits here for {}", ManualName(stall.event->pipe), stall.waits_for)});
  }
  return finding;
}

}  // namespace aicsim::models
