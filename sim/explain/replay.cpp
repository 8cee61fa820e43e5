#include "sim/explain/replay.h"

#include <map>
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
        treatments_(recording.operations().size()) {
    std::map<std::pair<models::SiteId, Pipe>, int> turns;
    for (timeline::OperationId id = 0; id < treatments_.size(); ++id) {
      const timeline::Operation& operation = recording.operations()[id];
      treatments_[id].relaxed = !scenario.relaxed.empty() && scenario.relaxed[id];
      if (scenario.buffered.empty() || !scenario.buffered[id]) continue;
      treatments_[id].turn =
          turns.try_emplace({operation.site, operation.pipe}, turns.size()).first->second;
    }
    for (const timeline::BlockStart& block : launch.first_blocks) {
      Core& core = cores_[block.core];
      core.time = block.time;
      core.last_turns.resize(turns.size());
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
    core.time +=
        (record.scalar + (entries - 1) * platform_.scalar.sync_cycles) * scenario_.scalar_share;
    for (int i = 0; i < entries; ++i) {
      core.time = std::max(core.time, lane.clock.room().time);
      lane.clock.Enter();
    }
    times_[id] = {.start = core.time, .entries = entries};
  }

  void Execute(EventId id, const Record& record) {
    Core& core = cores_[record.core];
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    const Treatment treatment = treatments_[record.operation];
    Times& times = times_[id];

    auto [occupancy, latency] = CostOf(record);
    const Role role = RoleOf(record.kind);
    Cycles start = std::max(times.start, lane.clock.free().time);
    Cycles reuse = 0;  // When the buffer that it needs is free.
    if (treatment.relaxed) {
      occupancy = 0;
    } else if (role == Role::kWait) {
      for (const Link link : record.after) {
        if (const Times* signal = times_.Find(link, id)) reuse = std::max(reuse, signal->end);
      }
    } else if (role == Role::kWork) {
      for (const Link link : record.after) {
        const Times* ahead = times_.Find(link, id);
        if (ahead == nullptr) break;
        const models::Trailing trailing(ahead->start, ahead->released,
                                        platform_.sync.unit_flag_cycles);
        start = std::max(start, trailing.Start(occupancy));
      }
    } else if (role == Role::kBarrierAll) {
      for (const Lane& other : core.lanes) start = std::max(start, other.clock.drained().time);
    } else if (models::PipeClock::AwaitsLanding(role)) {
      start = std::max(start, lane.clock.drained().time);
    }
    if (!scenario_.relaxed.empty()) FollowData(id, record, start, reuse);
    if (treatment.turn >= 0) std::swap(reuse, core.last_turns[treatment.turn]);
    times.start = std::max(start, reuse);
    if (record.window > 0) {
      // Transfers that now overlap share their pipe's window of requests in flight.
      const Cycles saved = record.duration() - occupancy - latency;
      lane.window_free =
          std::max(lane.window_free, times.start) + std::max(0.0, record.window - saved);
      occupancy = std::max(occupancy, lane.window_free - times.start - latency);
    }
    times.released = times.start + occupancy;
    times.end = times.released + latency;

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
  struct Times {
    Cycles start = 0;  // Until it is executed, when it was issued.
    Cycles released = 0;
    Cycles end = 0;
    int entries = 1;
  };
  struct Lane {
    models::PipeClock clock;
    Cycles window_free = 0;
    EventId last_barrier = models::kLaunchStart;
    EventId dropped_barrier = models::kLaunchStart;
  };
  struct Core {
    Cycles time = 0;  // Of its scalar unit.
    bool between_blocks = false;
    std::vector<Lane> lanes;  // By pipe.
    std::vector<Cycles> last_turns;
  };
  struct Treatment {
    bool relaxed = false;
    int turn = -1;  // Its place in last_turns.
  };

  // A relaxed barrier of one pipe is never issued, unless an instruction turns out to need it.
  int QueueEntries(EventId id, const Record& record, Lane& lane) const {
    if (record.kind == EventKind::kBarrier) {
      const bool relaxed = treatments_[record.operation].relaxed;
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

  std::pair<Cycles, Cycles> CostOf(const Record& record) const {
    Cycles occupancy = record.occupancy;
    if (!timeline::IsWork(record.kind)) return {occupancy, record.latency};
    if (record.pipe == Pipe::kScalar) occupancy *= scenario_.scalar_share;
    if (scenario_.cured.empty()) return {occupancy, record.latency};

    // A miss or a crowd delays the answer as much as the sending. The rest slow only the sending.
    Cycles sending = 0;
    Cycles both = 0;
    for (int i = 0; i < models::kPenaltyCount; ++i) {
      const bool delays = i >= isa::Index(models::Penalty::kL2Miss);
      (delays ? both : sending) += scenario_.cured[record.operation][i] * record.lost[i];
    }
    const Cycles from_occupancy =
        std::min(occupancy, sending + both * record.occupancy / std::max(record.duration(), 1.0));
    return {occupancy - from_occupancy,
            std::max(0.0, record.latency - (sending + both - from_occupancy))};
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
  std::vector<Treatment> treatments_;
  Cycles end_ = 0;
};

}  // namespace

std::vector<Cycles> Replay(const timeline::Recording& recording, const timeline::Launch& launch,
                           const std::vector<Scenario>& scenarios) {
  Recent<Recorded> recorded(launch.events);
  std::vector<Replayer> replayers;
  replayers.reserve(scenarios.size());
  for (const Scenario& scenario : scenarios) {
    replayers.emplace_back(recording, launch, scenario, recorded);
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
