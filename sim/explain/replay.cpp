#include "sim/explain/replay.h"

#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "models/timing/cost_laws.h"
#include "models/timing/pipe_clock.h"
#include "sim/timeline/program_order.h"

namespace aicsim::explain {

namespace {

using isa::Pipe;
using models::Cycles;
using models::EventId;
using models::EventKind;
using models::Role;
using timeline::Link;
using timeline::Recent;
using timeline::Record;

// What the recorded run says of an earlier event.
struct Recorded {
  Cycles end = 0;
  EventId id = models::kLaunchStart;
  Pipe pipe = Pipe::kScalar;
};

class Replayer {
 public:
  Replayer(const timeline::Recording& recording, const timeline::Launch& launch,
           const Scenario& scenario, const Recent<Recorded>& recorded)
      : platform_(recording.platform()),
        scenario_(scenario),
        recorded_(recorded),
        times_(launch.events),
        cores_(recording.core_count()),
        calls_(scenario.size()),
        follows_data_(std::ranges::any_of(scenario, &Edit::relaxed)) {
    std::map<std::tuple<models::SiteId, Pipe, EventKind>, uint32_t> calls;
    for (timeline::OperationId id = 0; id < recording.operations().size(); ++id) {
      if (!scenario[id].buffered && !scenario[id].early) continue;
      const timeline::Operation& operation = recording.operations()[id];
      calls_[id] = calls.try_emplace({operation.site, operation.pipe, operation.kind}, calls.size())
                       .first->second;
    }
    for (const timeline::BlockStart& block : launch.first_blocks) {
      Core& core = cores_[block.core];
      core.time = block.time;
      core.last_iterations.resize(calls.size());
      for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
        core.lanes.push_back({models::PipeClock(platform_.QueueDepth(static_cast<Pipe>(pipe)))});
      }
    }
  }

  // The scalar unit works, waits for room in the pipe's queue, and hands the event over.
  void Issue(EventId id, const Record& record) {
    Core& core = cores_[record.core];
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    if (std::exchange(core.between_blocks, false)) {
      const Times* last = times_.Find(record.scalar_cause, id);
      core.time = std::max(core.time, last != nullptr ? last->end : 0) + BlockTurnaround(platform_);
    }
    const int entries = QueueEntries(id, record, lane);
    const Edit& edit = scenario_[record.operation];
    core.time += (record.scalar + (entries - 1) * platform_.scalar.sync_cycles) * edit.scalar;
    for (int i = 0; i < entries; ++i) {
      core.time = std::max(core.time, lane.clock.room().time);
      lane.clock.Enter();
    }
    times_[id] = {.start = core.time, .entries = entries};
    if (!edit.early) return;
    const Cycles before =
        std::exchange(core.last_iterations[calls_[record.operation]].issued, core.time);
    if (before > 0) times_[id].start = before;
  }

  void Execute(EventId id, const Record& record) {
    Core& core = cores_[record.core];
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    const Edit& edit = scenario_[record.operation];
    Times& times = times_[id];

    auto [occupancy, latency, cured] = CostOf(record, edit);
    const Role role = RoleOf(record.kind);
    Cycles start = std::max(times.start, lane.clock.free().time);
    Cycles reuse = 0;  // When the buffer that it needs is free.
    if (edit.relaxed || edit.dropped) {
      occupancy = 0;
    } else if (edit.unit_flag) {
      occupancy = 0;
      if (const Times* signal = times_.Find(record.after[0], id)) lane.ahead = signal->work_before;
    } else if (role == Role::kWait) {
      for (const Link link : record.after) {
        if (const Times* signal = times_.Find(link, id)) reuse = std::max(reuse, signal->end);
      }
    } else if (role == Role::kWork) {
      for (const Link link : record.after) {
        const Times* ahead = times_.Find(link, id);
        if (ahead == nullptr) break;
        start = std::max(start, StartBehind({ahead->start, ahead->released}, occupancy));
      }
      if (lane.ahead)
        start = std::max(start, StartBehind(*std::exchange(lane.ahead, {}), occupancy));
    } else if (role == Role::kBarrierAll) {
      for (const Lane& other : core.lanes) start = std::max(start, other.clock.drained().time);
    } else if (models::PipeClock::AwaitsLanding(role)) {
      start = std::max(start, lane.clock.drained().time);
    }
    if (follows_data_) FollowData(id, record, start, reuse);
    if (edit.buffered) std::swap(reuse, core.last_iterations[calls_[record.operation]].reuse);
    times.start = std::max(start, reuse);
    if (record.window > 0) {
      // Transfers that now overlap share their pipe's window of requests in flight.
      lane.window_free = std::max(lane.window_free, times.start) +
                         std::max(0.0, record.window - cured) * edit.occupancy;
      occupancy = std::max(occupancy, lane.window_free - times.start - latency);
    }
    times.released = times.start + occupancy;
    times.end = times.released + latency;
    times.work_before = lane.last_work;
    if (role == Role::kWork) lane.last_work = {times.start, times.released};

    for (int i = 0; i < times.entries; ++i) lane.clock.Depart(role, {times.start});
    lane.clock.Complete(role, id, times.released, times.end);
    if (record.pipe == Pipe::kScalar) core.time = std::max(core.time, lane.clock.free().time);
    if (record.kind == EventKind::kBlockEnd) {
      core.between_blocks = true;
      end_ = std::max(end_, times.end);
    }
  }

  Cycles end() const { return end_; }

 private:
  struct Span {
    Cycles start = 0;
    Cycles released = 0;
  };
  struct Times {
    Cycles start = 0;  // Until it is executed, when it was issued.
    Cycles released = 0;
    Cycles end = 0;
    Span work_before = {};  // In its pipe.
    int entries = 1;
  };
  struct Lane {
    models::PipeClock clock;
    Cycles window_free = 0;
    Span last_work = {};
    std::optional<Span> ahead = {};  // What its next work follows by unit flags.
    EventId last_barrier = models::kLaunchStart;
    EventId dropped_barrier = models::kLaunchStart;
  };
  struct Iteration {
    Cycles issued = 0;
    Cycles reuse = 0;
  };
  struct Core {
    Cycles time = 0;  // Of its scalar unit.
    bool between_blocks = false;
    std::vector<Lane> lanes;                 // By pipe.
    std::vector<Iteration> last_iterations;  // By call.
  };
  struct Cost {
    Cycles occupancy;
    Cycles latency;
    Cycles cured = 0;
  };

  Cycles StartBehind(Span ahead, Cycles occupancy) const {
    return models::Trailing(ahead.start, ahead.released, platform_.sync.unit_flag_cycles)
        .Start(occupancy);
  }

  // A relaxed barrier of one pipe is never issued, unless an instruction turns out to need it.
  int QueueEntries(EventId id, const Record& record, Lane& lane) const {
    if (scenario_[record.operation].dropped) return 0;
    if (record.kind == EventKind::kBarrier) {
      const bool relaxed = scenario_[record.operation].relaxed;
      (relaxed ? lane.dropped_barrier : lane.last_barrier) = id;
      return relaxed ? 0 : 1;
    }
    if (lane.dropped_barrier <= lane.last_barrier) return 1;
    for (const Link link : record.data) {
      const Recorded* before = recorded_.Find(link, id);
      if (before == nullptr || before->id != id - link || before->pipe != record.pipe) continue;
      if (before->id < lane.last_barrier || before->id > lane.dropped_barrier) continue;
      lane.last_barrier = id - 1;
      return 2;
    }
    return 1;
  }

  static Cost CostOf(const Record& record, const Edit& edit) {
    const Cycles occupancy = record.occupancy;
    if (!timeline::IsWork(record.kind)) return {occupancy, record.latency * edit.latency};

    // A miss or a crowd delays the answer as much as the sending. The rest slow only the sending.
    Cycles sending = 0;
    Cycles both = 0;
    for (int i = 0; i < models::kPenaltyCount; ++i) {
      const bool delays = i >= isa::Index(models::Penalty::kL2Miss);
      (delays ? both : sending) += edit.cured[i] * record.lost[i];
    }
    const Cycles from_occupancy =
        std::min(occupancy, sending + both * record.occupancy / std::max(record.duration(), 1.0));
    const Cycles held = occupancy - from_occupancy;
    const Cycles latency = std::max(0.0, record.latency - (sending + both - from_occupancy));
    const Cycles walk =
        std::min<Cycles>(held, record.lost[isa::Index(models::Penalty::kTableWalk)]);
    return {walk + (held - walk) * edit.occupancy, latency * edit.latency,
            record.duration() - held - latency};
  }

  // Keeps each order between conflicting accesses that the recorded run had, at a flag's price.
  void FollowData(EventId id, const Record& record, Cycles& start, Cycles& reuse) const {
    constexpr Cycles kRounding = 0.1;
    for (const Link link : record.data) {
      if (link == 0) break;
      const Recorded* before = recorded_.Find(link, id);
      const Times* now = times_.Find(link, id);
      if (now == nullptr || before->end > record.start + kRounding) continue;
      const bool same_pipe = before->pipe == record.pipe;
      const Cycles price = same_pipe ? platform_.sync.barrier_cycles : platform_.sync.flag_cycles;
      const bool refills = same_pipe && (record.pipe == Pipe::kMte2 || record.pipe == Pipe::kMte1);
      Cycles& bound = refills || FreesBuffer(before->pipe, record.pipe) ? reuse : start;
      bound = std::max(bound, now->end + std::min(price, record.start - before->end));
    }
  }

  const models::Platform& platform_;
  const Scenario& scenario_;
  const Recent<Recorded>& recorded_;
  Recent<Times> times_;
  std::vector<Core> cores_;
  std::vector<uint32_t> calls_;  // By operation.
  bool follows_data_;
  Cycles end_ = 0;
};

}  // namespace

std::vector<Cycles> Replay(const timeline::Recording& recording, const timeline::Launch& launch,
                           const std::vector<const Scenario*>& scenarios) {
  Recent<Recorded> recorded(launch.events);
  std::vector<Replayer> replayers;
  replayers.reserve(scenarios.size());
  for (const Scenario* scenario : scenarios) {
    replayers.emplace_back(recording, launch, *scenario, recorded);
  }
  const auto issue = [&](const timeline::Arrival& event) {
    recorded[event.id] = {event.record.end(), event.id, event.record.pipe};
    for (Replayer& replayer : replayers) replayer.Issue(event.id, event.record);
  };
  const auto execute = [&](const timeline::Arrival& event) {
    for (Replayer& replayer : replayers) replayer.Execute(event.id, event.record);
  };
  ForEachInProgramOrder(recording, launch, {.issue = issue, .execute = execute});
  std::vector<Cycles> ends;
  for (const Replayer& replayer : replayers) ends.push_back(replayer.end());
  return ends;
}

}  // namespace aicsim::explain
