#include "sim/timeline/slices.h"

namespace aicsim::timeline {

namespace {

struct Lane {
  Slice last;  // Held back until the next one says where it ends.
  OperationId wait = kNoOperation;
  float waited = 0;
  EventId waited_for = models::kLaunchStart;
};

}  // namespace

uint64_t ForEachSlice(const Recording& recording, const Launch& launch, const Selection& selection,
                      const std::function<void(const Slice&)>& visit) {
  uint64_t left_out = 0;
  const auto emit = [&](const Slice& slice) {
    if (slice.id == models::kLaunchStart) return;
    if (selection.Shows(slice.record.core) && selection.Overlaps(slice.begin, slice.end)) {
      visit(slice);
    } else {
      ++left_out;
    }
  };

  std::vector<Lane> lanes(recording.lane_count());
  Recent<EventId> origins(launch.events);  // The instruction that each event stands for.
  recording.ForEach(launch, [&](EventId id, const Record& record) {
    if (record.scalar >= kShortestScalarSlice) {
      emit({.id = id,
            .record = record,
            .scalar_work = true,
            .begin = launch.begin + record.issued - record.scalar,
            .end = launch.begin + record.issued});
    }

    Lane& lane = lanes[record.lane()];
    const EventId* cause = origins.Find(record.cause, id);
    const EventId origin = cause != nullptr ? *cause : models::kLaunchStart;
    const Cycles begin = launch.begin + record.start;
    const auto idle = static_cast<float>(std::min<Cycles>(record.stall, begin - lane.last.end));
    if (idle > lane.waited && !IsSignal(record.kind) && record.kind != EventKind::kBlockEnd) {
      lane.wait = record.operation;
      lane.waited = idle;
      lane.waited_for = origin;
    }
    if (!IsWork(record.kind)) {
      origins[id] = record.stall > 0 ? origin : lane.last.id;
      return;
    }
    origins[id] = id;
    lane.last.end = std::min(lane.last.end, begin);
    emit(lane.last);
    lane = {.last = {.id = id,
                     .record = record,
                     .begin = begin,
                     .end = begin + record.duration(),
                     .wait = lane.wait,
                     .waited = lane.waited,
                     .waited_for = lane.waited_for}};
  });
  for (const Lane& lane : lanes) emit(lane.last);
  return left_out;
}

}  // namespace aicsim::timeline
