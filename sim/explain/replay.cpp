#include "sim/explain/replay.h"

#include <map>
#include <utility>

namespace aicsim::explain {

namespace {

using models::Cycles;
using models::EventId;
using models::EventKind;
using timeline::Link;
using timeline::Recent;
using timeline::Record;

constexpr Cycles kRounding = 0.1;

struct Times {
  Cycles start = 0;
  Cycles released = 0;
  Cycles end = 0;
};

struct Recorded : Times {
  isa::Pipe pipe = isa::Pipe::kScalar;
};

class Replayer {
 public:
  Replayer(const timeline::Recording& recording, const timeline::Launch& launch,
           const Scenario& scenario, const Recent<Recorded>& recorded)
      : sync_(recording.platform().sync),
        scenario_(scenario),
        recorded_(recorded),
        times_(launch.events),
        cores_(recording.core_count()),
        treatments_(recording.operations().size()),
        cures_(std::ranges::max(scenario.cured) > 0) {
    std::map<std::pair<models::SiteId, isa::Pipe>, int> turns;
    for (timeline::OperationId id = 0; id < treatments_.size(); ++id) {
      const timeline::Operation& operation = recording.operations()[id];
      treatments_[id].relaxed = !scenario.relaxed.empty() && scenario.relaxed[id];
      if (scenario.buffered.empty() || !scenario.buffered[id]) continue;
      treatments_[id].turn =
          turns.try_emplace({operation.site, operation.pipe}, turns.size()).first->second;
    }
    for (Core& core : cores_) core.last_turns.resize(turns.size());
  }

  void Add(EventId id, const Record& record) {
    Core& core = cores_[record.core];
    Lane& lane = core.lanes[isa::Index(record.pipe)];
    const Treatment treatment = treatments_[record.operation];
    const Cycles issued = Issued(id, record, core, lane);
    lane.last = {issued, record.scalar_total};

    auto [occupancy, latency] = CostOf(record);
    Cycles start = std::max(issued, lane.free);
    Cycles reuse = 0;  // When the buffer that it needs is free.
    if (treatment.relaxed) {
      occupancy = 0;
    } else if (timeline::IsWait(record.kind)) {
      for (const Link link : record.after) {
        if (const Times* signal = times_.Find(link, id)) reuse = std::max(reuse, signal->end);
      }
    } else if (timeline::IsWork(record.kind)) {
      // Unit flags: it trails the other instruction at both ends.
      for (const Link link : record.after) {
        const Times* ahead = times_.Find(link, id);
        if (ahead == nullptr) break;
        start = std::max(
            start, std::max(ahead->start, ahead->released - occupancy) + sync_.unit_flag_cycles);
      }
    } else if (record.kind == EventKind::kBarrierAll || record.kind == EventKind::kBlockEnd) {
      for (const Lane& other : core.lanes) start = std::max(start, other.drained);
    } else {
      start = std::max(start, lane.drained);
    }
    if (!scenario_.relaxed.empty()) FollowData(id, record, start, reuse);
    if (treatment.turn >= 0) std::swap(reuse, core.last_turns[treatment.turn]);
    start = std::max(start, reuse);

    const Times times = times_[id] = {start, start + occupancy, start + occupancy + latency};
    if (timeline::IsSignal(record.kind)) return;
    lane.free = times.released;
    lane.drained = std::max(lane.drained, times.end);
    if (record.pipe == isa::Pipe::kScalar) {
      core.holds[core.hold_count++ % kHoldsKept] = {{times.released, record.scalar_total},
                                                    record.sequence};
    }
    if (record.kind == EventKind::kBlockEnd) end_ = std::max(end_, times.end);
  }

  Cycles end() const { return end_; }

 private:
  static constexpr size_t kHoldsKept = 8;

  // A moment in the scalar unit's run, and the work that it had done by then.
  struct Progress {
    Cycles time = 0;
    Cycles work = 0;
  };
  struct Hold {
    Progress until;
    uint32_t sequence = 0;
  };
  struct Lane {
    Progress last;
    Cycles free = 0;
    Cycles drained = 0;
  };
  struct Core {
    std::array<Lane, isa::kPipeCount> lanes;
    std::array<Hold, kHoldsKept> holds;  // The latest events that held the scalar unit.
    size_t hold_count = 0;
    std::vector<Cycles> last_turns;
  };
  struct Treatment {
    bool relaxed = false;
    int turn = -1;  // Its place in last_turns.
  };

  // Of the stalls for a full queue, only those of the recorded run are known.
  Cycles Issued(EventId id, const Record& record, const Core& core, const Lane& lane) const {
    const auto after = [&](const Progress& progress) {
      return progress.time + (record.scalar_total - progress.work) * scenario_.scalar_share;
    };
    Cycles issued = after(lane.last);
    for (size_t back = 1; back <= std::min(core.hold_count, kHoldsKept); ++back) {
      const Hold& hold = core.holds[(core.hold_count - back) % kHoldsKept];
      if (static_cast<int32_t>(record.sequence - hold.sequence) < 0) continue;
      issued = std::max(issued, after(hold.until));
      break;
    }

    Cycles since = record.issued - record.free_run;
    if (const Recorded* before = recorded_.Find(record.scalar_cause, id)) {
      const Times& now = *times_.Find(record.scalar_cause, id);
      since += since < before->released - kRounding ? now.start - before->start
                                                    : now.released - before->released;
    } else if (record.scalar_cause != 0) {
      return issued;
    }
    return std::max(issued, since + record.free_run * scenario_.scalar_share);
  }

  std::pair<Cycles, Cycles> CostOf(const Record& record) const {
    Cycles occupancy = record.occupancy;
    if (!timeline::IsWork(record.kind)) return {occupancy, record.latency};
    if (record.pipe == isa::Pipe::kScalar) occupancy *= scenario_.scalar_share;
    if (!cures_) return {occupancy, record.latency};

    Cycles saved = 0;
    for (int i = 0; i < models::kPenaltyCount; ++i) saved += scenario_.cured[i] * record.lost[i];
    // A miss delays the answer as much as the sending. The other penalties slow the sending.
    constexpr int kMiss = isa::Index(models::Penalty::kL2Miss);
    const Cycles from_latency = scenario_.cured[kMiss] * record.lost[kMiss] * record.latency /
                                std::max(record.duration(), 1.0);
    const Cycles from_occupancy = std::min(occupancy, saved - from_latency);
    return {occupancy - from_occupancy, std::max(0.0, record.latency - (saved - from_occupancy))};
  }

  // Keeps each order between conflicting accesses that the recorded run had, at the price of a
  // flag.
  void FollowData(EventId id, const Record& record, Cycles& start, Cycles& reuse) const {
    for (const Link link : record.data) {
      if (link == 0) break;
      const Recorded* before = recorded_.Find(link, id);
      if (before == nullptr || before->end > record.start + kRounding) continue;
      const bool same_pipe = before->pipe == record.pipe;
      const Cycles price = same_pipe ? sync_.barrier_cycles : sync_.flag_cycles;
      const Cycles time = times_.Find(link, id)->end + std::min(price, record.start - before->end);
      const bool moves_data = record.pipe == isa::Pipe::kMte2 || record.pipe == isa::Pipe::kMte1;
      Cycles& bound =
          FreesBuffer(before->pipe, record.pipe) || (same_pipe && moves_data) ? reuse : start;
      bound = std::max(bound, time);
    }
  }

  const models::SyncTiming& sync_;
  const Scenario& scenario_;
  const Recent<Recorded>& recorded_;
  Recent<Times> times_;
  std::vector<Core> cores_;
  std::vector<Treatment> treatments_;
  bool cures_;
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
  recording.ForEach(launch, [&](EventId id, const Record& record) {
    recorded[id] = {{record.start, record.released(), record.end()}, record.pipe};
    for (Replayer& replayer : replayers) replayer.Add(id, record);
  });
  std::vector<Cycles> ends;
  for (const Replayer& replayer : replayers) ends.push_back(replayer.end());
  return ends;
}

}  // namespace aicsim::explain
