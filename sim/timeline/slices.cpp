#include "sim/timeline/slices.h"

#include <map>
#include <optional>
#include <utility>

#include "sim/timeline/wait_origins.h"

namespace aicsim::timeline {

namespace {

using Visit = std::function<void(const Slice&)>;

// Entries that are not known in time for their place in program order, by core and sequence.
using HeldEntries = std::map<std::pair<CoreId, uint32_t>, Entry>;

// Those that a pipe held for very long take a pass of their own to find.
HeldEntries FindHeldEntries(const Recording& recording, const Launch& launch) {
  HeldEntries held;
  const auto hold = [&](const Entry& entry) {
    held.try_emplace({entry.event.record.core, entry.event.record.sequence}, entry);
  };
  if (launch.has_long_holds) {
    WaitOrigins origins(recording, launch);
    ForEachInProgramOrder(
        recording, launch,
        {.arrive = [&](const Arrival& event) { origins.Note(event); },
         .issue = [](const Arrival&) {},
         .issue_late = [&](const Arrival& event) { hold(origins.Explain(event)); }});
  }
  EventId id = launch.events;
  for (const Record& record : launch.open_waits) hold({.event = {++id, record}});
  return held;
}

struct Lane {
  Slice last;  // Held back until the next one says where it ends.
  Gap gap;
};

struct Core {
  std::array<Lane, isa::kPipeCount> lanes;
  Cycles now = 0;  // Of its scalar unit.
  bool in_block = false;
  std::optional<Wait> signal;  // That the scalar unit has received since its last instruction.
};

// A pipe with nothing queued waits for whatever its scalar unit does, so this follows each core
// in program order.
class Slicer {
 public:
  Slicer(const Recording& recording, const Launch& launch, const Visit& visit)
      : recording_(recording),
        launch_(launch),
        visit_(visit),
        cores_(launch.first_blocks.size()),
        place_of_core_(recording.core_count()) {
    for (size_t i = 0; i < cores_.size(); ++i) place_of_core_[launch.first_blocks[i].core] = i;
  }

  void Run() {
    HeldEntries held = FindHeldEntries(recording_, launch_);
    WaitOrigins origins(recording_, launch_);
    const auto issue_held = [&](CoreId core, uint32_t sequence) {
      if (const auto entry = held.extract({core, sequence})) Issue(entry.mapped());
    };
    ForEachInProgramOrder(recording_, launch_,
                          {.arrive = [&](const Arrival& event) { origins.Note(event); },
                           .issue = [&](const Arrival& event) { Issue(origins.Explain(event)); },
                           .pass_over = issue_held,
                           .issue_late = [](const Arrival&) {}});
    for (const auto& [place, open_wait] : held) Issue(open_wait);
    for (const Core& core : cores_) {
      for (const Lane& lane : core.lanes) {
        if (lane.last.id != models::kLaunchStart) visit_(lane.last);
      }
    }
  }

 private:
  Core& CoreOf(const Record& record) { return cores_[place_of_core_[record.core]]; }

  static void HoldAllPipes(Core& core, Cycles until, const Wait& wait) {
    if (until <= core.now) return;
    for (Lane& lane : core.lanes) lane.gap.Extend(until, wait);
    core.now = until;
  }

  void RunCode(Core& core, const Arrival& event, Cycles cycles, Cycles end) {
    if (cycles >= kShortestScalarSlice) {
      AddSlice(core.lanes[isa::Index(isa::Pipe::kScalar)], event, Slice::Kind::kScalarCode,
               std::max(core.now, end - cycles), end);
    }
    HoldAllPipes(core, end, {});
  }

  // No event marks a full queue, or a wait for the results of a vector function.
  void FollowScalarUnit(Core& core, const Entry& entry) {
    const Arrival& event = entry.event;
    const Record& record = event.record;
    const Cycles resumed = record.issued - record.free_run;
    if (!std::exchange(core.in_block, true)) HoldAllPipes(core, resumed, {WaitReason::kLaunch});
    const Cycles before_stall = record.scalar - record.free_run;
    if (record.free_run > 0 && resumed - core.now - before_stall < 1)
      return RunCode(core, event, record.scalar, record.issued);
    RunCode(core, event, before_stall, std::min(resumed, core.now + before_stall));
    const bool found_queue_full =
        record.free_run == 0 && record.pipe != isa::Pipe::kScalar && !entry.awaited_own_pipe;
    HoldAllPipes(
        core, resumed,
        found_queue_full ? Wait{WaitReason::kFullQueue, record.operation} : entry.scalar_wait);
    RunCode(core, event, record.free_run, record.issued);
  }

  void Issue(const Entry& entry) {
    const Arrival& event = entry.event;
    const Record& record = event.record;
    const Wait& wait = entry.wait;
    Core& core = CoreOf(record);
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    if (record.issued > core.now) FollowScalarUnit(core, entry);
    if (event.id > launch_.events) {
      const Cycles begin = lane.gap.end();
      return AddSlice(lane, event, Slice::Kind::kOpenWait, begin,
                      std::max(begin, launch_.duration));
    }
    if (IsSignal(record.kind)) return;
    const bool on_scalar_unit = record.pipe == isa::Pipe::kScalar;
    const Cycles until = IsWork(record.kind) ? record.start : record.end();
    if (on_scalar_unit) {
      HoldAllPipes(core, until, wait);
    } else {
      lane.gap.Extend(until, wait);
    }

    if (record.kind == EventKind::kCrossCoreWait) {
      if (on_scalar_unit) core.signal = wait;
      lane.gap.Mention(wait);
    } else if (record.kind == EventKind::kBlockEnd) {
      AddSlice(lane, event, Slice::Kind::kBlockEnd, until, until);
      core.in_block = false;
      core.signal.reset();
    } else if (IsWork(record.kind)) {
      if (core.signal && !on_scalar_unit) lane.gap.Mention(*std::exchange(core.signal, {}));
      AddSlice(lane, event, Slice::Kind::kInstruction, record.start, record.end());
      if (on_scalar_unit) HoldAllPipes(core, record.released(), {.at = record.operation});
    }
  }

  void AddSlice(Lane& lane, const Arrival& event, Slice::Kind kind, Cycles begin, Cycles end) {
    lane.gap.Extend(begin, {});
    Slice& slice = lane.last;
    // Where it ends before the one before it has, that one's time is not idle either.
    end = std::max(end, lane.gap.end());
    slice.end = std::min(slice.end, launch_.begin + begin);
    if (slice.id != models::kLaunchStart) visit_(slice);
    slice.id = event.id;
    slice.kind = kind;
    slice.record = event.record;
    slice.begin = launch_.begin + begin;
    slice.end = launch_.begin + end;
    lane.gap.Close(end, slice.waits);
  }

  const Recording& recording_;
  const Launch& launch_;
  const Visit& visit_;
  std::vector<Core> cores_;
  std::vector<size_t> place_of_core_;
};

}  // namespace

void ForEachSlice(const Recording& recording, const Launch& launch, const Visit& visit) {
  Slicer(recording, launch, visit).Run();
}

uint64_t ForEachSlice(const Recording& recording, const Launch& launch, const Selection& selection,
                      const Visit& visit) {
  uint64_t left_out = 0;
  ForEachSlice(recording, launch, [&](const Slice& slice) {
    if (selection.Shows(slice.record.core) && selection.Overlaps(slice.begin, slice.end)) {
      visit(slice);
    } else if (slice.kind != Slice::Kind::kBlockEnd) {
      ++left_out;
    }
  });
  return left_out;
}

}  // namespace aicsim::timeline
