#include "sim/explain/idle_time.h"

#include <utility>

namespace aicsim::explain {

using models::EventKind;

IdleTime::IdleTime(const Recording& recording, const Launch& launch)
    : recording_(recording),
      launch_(launch),
      lanes_(recording.lane_count()),
      holders_(launch.events) {}

IdleTime::Reason IdleTime::StallReason(models::EventId id, const Record& record) const {
  switch (record.kind) {
    case EventKind::kWaitFlag:
      return static_cast<Reason>(recording_.operations()[record.operation].flag.from);
    case EventKind::kCrossCoreWait:
      return kOtherCore;
    case EventKind::kBlockEnd:
      return kNoWork;
    case EventKind::kBarrier:
    case EventKind::kBarrierAll:
      return kBarrier;
    default:
      const Holder* holder = holders_.Find(record.cause, id);
      return static_cast<Reason>(holder != nullptr ? holder->pipe : record.pipe);
  }
}

void IdleTime::Add(models::EventId id, const Record& record) {
  const bool on_scalar_pipe = record.pipe == isa::Pipe::kScalar;
  const bool is_work = timeline::IsWork(record.kind);
  const Reason stall = StallReason(id, record);
  Reason held = kFullQueue;
  if (on_scalar_pipe) held = is_work ? static_cast<Reason>(isa::Pipe::kScalar) : stall;
  holders_[id] = {record.pipe, record.kind == EventKind::kBlockEnd ? kLaunch : held};

  Lane& scalar = lanes_[record.lane() - isa::Index(record.pipe)];
  scalar.worked = true;
  scalar.busy += record.scalar;
  if (on_scalar_pipe) {
    if (timeline::IsSignal(record.kind)) return;
    scalar.idle[stall] += record.stall;
    (is_work ? scalar.busy : scalar.idle[stall]) += record.duration();
    return;
  }

  Lane& lane = lanes_[record.lane()];
  const auto account = [&lane](Cycles& bucket, Cycles until) {
    if (until > lane.accounted) bucket += until - std::exchange(lane.accounted, until);
  };
  if (record.issued > lane.accounted) {
    const Holder* holder = holders_.Find(record.scalar_cause, id);
    account(lane.idle[holder != nullptr ? holder->when_it_holds_the_scalar_unit : kLaunch],
            record.issued - record.free_run);
    account(lane.idle[isa::Index(isa::Pipe::kScalar)], record.issued);
  }
  if (is_work) {
    account(lane.idle[stall], record.start);
    account(lane.busy, record.end());
    lane.worked = true;
  } else if (timeline::IsWait(record.kind) || record.kind == EventKind::kBarrier) {
    account(lane.idle[stall], record.end());
  }
}

std::vector<PipeTime> IdleTime::Finish(const Totals& totals) const {
  constexpr const char* kOtherNames[] = {"barrier", "other core", "full queue", "launch",
                                         "no more work"};
  std::vector<PipeTime> pipes;
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    for (int pipe = 0; pipe < isa::kPipeCount; ++pipe) {
      Lane sum;
      int cores = 0;
      for (const timeline::BlockStart& block : launch_.first_blocks) {
        const Lane& lane = lanes_[block.core * isa::kPipeCount + pipe];
        if (models::KindOf(block.core) != kind || !lane.worked) continue;
        ++cores;
        const CoreTotals& core = totals.cores[block.core];
        Cycles rest = core.end - lane.busy;
        for (int i = 0; i < kReasons; ++i) {
          sum.idle[i] += lane.idle[i];
          rest -= lane.idle[i];
        }
        sum.busy += lane.busy;
        sum.idle[kNoWork] += totals.last_end - core.end;
        sum.idle[kLaunch] += launch_.duration - totals.last_end;
        if (pipe == isa::Index(isa::Pipe::kScalar)) {
          // No event marks a full queue: it is all that is left.
          sum.idle[kLaunch] += core.begin + core.between_blocks;
          sum.idle[kFullQueue] += rest - core.begin - core.between_blocks;
        } else {
          sum.idle[kNoWork] += rest;
        }
      }
      if (cores == 0) continue;
      PipeTime& time =
          pipes.emplace_back(PipeTime{kind, static_cast<isa::Pipe>(pipe), sum.busy / cores});
      for (int i = 0; i < kReasons; ++i) {
        if (sum.idle[i] / cores < kNegligible) continue;
        time.idle.push_back(
            {i < kBarrier ? Name(static_cast<isa::Pipe>(i)) : kOtherNames[i - kBarrier],
             sum.idle[i] / cores});
      }
      SortByCycles(time.idle);
    }
  }
  return pipes;
}

}  // namespace aicsim::explain
