#include "sim/timeline/slices.h"

#include <optional>
#include <utility>

#include "sim/timeline/program_order.h"

namespace aicsim::timeline {

namespace {

using Visit = std::function<void(const Slice&)>;

// What an event stands for to those that it holds up.
struct Origin {
  EventId instruction = models::kLaunchStart;
  isa::Pipe pipe = isa::Pipe::kScalar;  // Of the event itself.
};

struct Lane {
  Slice last;  // Held back until the next one says where it ends.
  Gap gap;
  EventId latest_origin = models::kLaunchStart;  // Of what last held the pipe.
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
        place_of_core_(recording.core_count()),
        origins_(launch.events) {
    for (size_t i = 0; i < cores_.size(); ++i) place_of_core_[launch.first_blocks[i].core] = i;
  }

  void Run() {
    ForEachInProgramOrder(recording_, launch_,
                          {.arrive = [this](const Arrival& event) { FindOrigin(event); },
                           .issue = [this](const Arrival& event) { Issue(event); }});
    EventId id = launch_.events;
    for (const Record& record : launch_.open_waits) {
      const Arrival event{++id, record};
      Lane& lane = Enqueue(event);
      const Cycles begin = lane.gap.end();
      AddSlice(lane, event, Slice::Kind::kOpenWait, begin, std::max(begin, launch_.duration));
    }
    for (const Core& core : cores_) {
      for (const Lane& lane : core.lanes) {
        if (lane.last.id != models::kLaunchStart) visit_(lane.last);
      }
    }
  }

 private:
  Core& CoreOf(const Record& record) { return cores_[place_of_core_[record.core]]; }

  Origin OriginOf(Link link, EventId from) const {
    const Origin* origin = origins_.Find(link, from);
    return origin != nullptr ? *origin : Origin();
  }

  void FindOrigin(const Arrival& event) {
    const auto& [id, record] = event;
    EventId& latest = CoreOf(record).lanes[isa::Index(record.pipe)].latest_origin;
    EventId origin = latest;
    if (IsWork(record.kind)) {
      latest = origin = id;
    } else if (IsWait(record.kind) || RoleOf(record.kind) == models::Role::kBarrierAll) {
      origin = OriginOf(record.stall > 0 ? record.cause : record.after[0], id).instruction;
      if (record.stall > 0) latest = origin;
    }
    origins_[id] = {origin, record.pipe};
  }

  // What keeps the entry from starting, or a barrier from ending.
  Wait WaitOf(const Arrival& event) {
    const auto& [id, record] = event;
    Wait wait{.at = record.operation, .until = origins_[id].instruction};
    if (record.kind == EventKind::kWaitFlag) {
      wait.reason = WaitingFor(recording_.operations()[record.operation].flag.from);
    } else if (record.kind == EventKind::kCrossCoreWait) {
      wait.reason = WaitReason::kOtherCore;
    } else if (record.kind == EventKind::kBlockEnd) {
      wait.reason = WaitReason::kNoWork;
    } else if (IsBarrier(record.kind)) {
      wait.reason = WaitReason::kBarrier;
    } else {  // A unit flag or a lock.
      const Origin holder = OriginOf(record.cause, id);
      wait.reason = WaitingFor(holder.pipe);
      wait.until = holder.instruction;
    }
    return wait;
  }

  static void HoldAllPipes(Core& core, Cycles until, const Wait& wait) {
    if (until <= core.now) return;
    for (Lane& lane : core.lanes) lane.gap.Extend(until, wait);
    core.now = until;
  }

  void FollowScalarUnit(Core& core, const Arrival& event) {
    const Record& record = event.record;
    if (!std::exchange(core.in_block, true))
      HoldAllPipes(core, record.issued - record.free_run, {WaitReason::kLaunch});
    // No event marks a full queue. The unit has then run freely for no time at all.
    const Cycles code_end =
        record.free_run > 0 ? record.issued : std::min(record.issued, core.now + record.scalar);
    if (record.scalar >= kShortestScalarSlice) {
      const Cycles begin = std::max(core.now, code_end - record.scalar);
      AddSlice(core.lanes[isa::Index(isa::Pipe::kScalar)], event, Slice::Kind::kScalarCode, begin,
               code_end);
    }
    HoldAllPipes(core, code_end, {});
    HoldAllPipes(core, record.issued, {WaitReason::kFullQueue, record.operation});
  }

  // Accounts for its pipe's time until the entry is in the queue.
  Lane& Enqueue(const Arrival& event) {
    const Record& record = event.record;
    Core& core = CoreOf(record);
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    if (record.issued > core.now) FollowScalarUnit(core, event);
    if (record.pipe != isa::Pipe::kScalar && !IsSignal(record.kind)) lane.gap.Rewind(record.issued);
    lane.gap.Extend(record.issued, {});
    return lane;
  }

  void Issue(const Arrival& event) {
    const Record& record = event.record;
    Lane& lane = Enqueue(event);
    if (IsSignal(record.kind)) return;
    Core& core = CoreOf(record);
    const bool on_scalar_unit = record.pipe == isa::Pipe::kScalar;
    const Wait wait = WaitOf(event);
    const Cycles until = IsWork(record.kind) ? record.start : record.end();
    if (on_scalar_unit) {
      HoldAllPipes(core, until, wait);
    } else {
      lane.gap.ExtendInPipe(until, wait);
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
  Recent<Origin> origins_;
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
