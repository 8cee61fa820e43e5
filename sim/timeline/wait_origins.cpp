#include "sim/timeline/wait_origins.h"

namespace aicsim::timeline {

WaitOrigins::Origin WaitOrigins::OriginOf(Link link, EventId from) const {
  const Origin* origin = origins_.Find(link, from);
  return origin != nullptr ? *origin : Origin();
}

void WaitOrigins::Note(const Arrival& event) {
  const auto& [id, record] = event;
  auto& [previous, latest] = lanes_[record.lane()];
  EventId origin = latest;
  if (IsWork(record.kind)) {
    latest = origin = id;
  } else if (IsWait(record.kind) || RoleOf(record.kind) == models::Role::kBarrierAll) {
    origin = OriginOf(record.stall > 0 ? record.cause : record.after[0], id).instruction;
    if (record.stall > 0) latest = origin;
  }
  origins_[id] = {origin, record.pipe, Follow(record.scalar_cause, id) == previous};
  if (!IsSignal(record.kind)) previous = id;
}

Wait WaitOrigins::WaitOf(const Arrival& event) {
  const auto& [id, record] = event;
  Wait wait{.at = record.operation, .until = origins_[id].instruction};
  if (record.kind == EventKind::kWaitFlag) {
    wait.reason = WaitingFor(operations_[record.operation].flag.from);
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

Entry WaitOrigins::Explain(const Arrival& event) {
  const Origin release = OriginOf(event.record.scalar_cause, event.id);
  return {event,
          WaitOf(event),
          {.reason = WaitingFor(release.pipe), .until = release.instruction},
          origins_[event.id].awaited_own_pipe};
}

}  // namespace aicsim::timeline
