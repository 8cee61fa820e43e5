#include "sim/explain/critical_path.h"

namespace aicsim::explain {

namespace {

// Past this many, a stretch goes whole to the line that ends it.
constexpr size_t kMaxStretches = 1 << 20;

// A part of the path on which a scalar unit ran through several lines.
struct Stretch {
  Cycles begin;
  Cycles end;
  models::CoreId core;
  timeline::OperationId owner;  // Holds all its cycles until the other lines take theirs.
};

// `stretches` are disjoint, the latest first.
void ShareOutStretches(const Recording& recording, const Launch& launch,
                       const std::vector<Stretch>& stretches, Totals& totals) {
  recording.ForEach(launch, [&](models::EventId, const Record& record) {
    const Cycles begin = record.issued - record.scalar;
    const auto stretch = std::ranges::partition_point(
        stretches, [&](const Stretch& later) { return later.begin >= record.issued; });
    if (stretch == stretches.end() || stretch->core != record.core) return;
    const Cycles shared = std::min(record.issued, stretch->end) - std::max(begin, stretch->begin);
    if (shared <= 0) return;
    totals.operations[stretch->owner].critical_scalar -= shared;
    totals.operations[record.operation].critical_scalar += shared;
  });
}

}  // namespace

std::vector<bool> WalkCriticalPath(const Recording& recording, const Launch& launch,
                                   Totals& totals) {
  std::vector<bool> on_path(launch.events + 1);
  std::vector<Stretch> stretches;
  Cycles now = launch.duration;
  // Every cycle is given out by this, so none is counted twice or left over.
  const auto step_back_to = [&now](Cycles time) {
    const Cycles step = std::max(0.0, now - time);
    now -= step;
    return step;
  };

  totals.critical_launch = step_back_to(totals.last_end);
  OperationTotals* waiter = nullptr;  // The event that the walk came from.
  for (models::EventId id = totals.last_event; id != models::kLaunchStart;) {
    const Record record = recording.At(launch, id);
    OperationTotals& operation = totals.operations[record.operation];
    on_path[id] = true;

    // The time that a signal or a new block takes to arrive.
    const Cycles gap = step_back_to(record.end());
    if (waiter == nullptr || record.kind == models::EventKind::kBlockEnd) {
      totals.critical_launch += gap;
    } else {
      (timeline::IsWork(record.kind) ? *waiter : operation).critical += gap;
    }

    const Cycles own = step_back_to(record.start);
    operation.critical += own;
    ++operation.critical_events;
    for (int i = 0; i < models::kPenaltyCount; ++i) {
      operation.critical_lost[i] += std::min<Cycles>(own, record.lost[i]);
    }
    operation.critical_stall += record.stall;

    if (record.reason == models::Cause::kIssue) {
      const Cycles end = now;
      const Cycles run = step_back_to(record.issued - record.free_run);
      operation.critical_scalar += run;
      if (run > record.scalar + 0.5 && stretches.size() < kMaxStretches) {
        stretches.push_back({now, end, record.core, record.operation});
      }
    }
    waiter = &operation;
    id = timeline::Follow(record.cause, id);
  }
  totals.critical_launch += step_back_to(0);
  if (!stretches.empty()) ShareOutStretches(recording, launch, stretches, totals);
  return on_path;
}

}  // namespace aicsim::explain
