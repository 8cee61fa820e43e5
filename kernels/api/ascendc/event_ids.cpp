#include "kernels/api/ascendc/event_ids.h"

#include <algorithm>

#include "kernels/api/ascendc/bookkeeping.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/sync.h"
#include "models/platform/platform.h"

namespace aicsim::ascendc {

using AscendC::HardEvent;

EventIds::EventIds()
    : id_count_(static_cast<int>(std::min<int64_t>(core::Platform().sync.flag_ids, 63))) {}

void EventIds::Release(HardEvent event, int id) {
  if (id < 0 || id >= id_count_) {
    Stop(isa::FaultKind::kFlag, "pass an id that AllocEventID returned",
         "ReleaseEventID: id {} is outside 0..{}", id, id_count_ - 1);
  }
  taken_[isa::Index(event)] &= ~(uint64_t{1} << id);
}

void EventIds::Signal(Buffer& buffer, HardEvent event) {
  core::Spend(bookkeeping::kTakeOrReleaseId);
  buffer.event = event;
  buffer.event_id = Take(event);
  SetEvent(event, buffer.event_id);
}

void EventIds::Await(Buffer& buffer) {
  if (buffer.event_id < 0) return;
  WaitEvent(buffer.event, buffer.event_id);
  core::Spend(bookkeeping::kTakeOrReleaseId);
  Release(buffer.event, buffer.event_id);
  buffer.event_id = -1;
}

void EventIds::FailExhausted(HardEvent event) const {
  Stop(isa::FaultKind::kFlag,
       "each enqueued or freed buffer holds one id, as does each AllocEventID: use fewer buffers "
       "at this position, call FreeAllEvent on a queue that is done, or call ReleaseEventID",
       "all {} ids of the event {}_{} are taken", id_count_, isa::ManualName(SourceOf(event)),
       isa::ManualName(TargetOf(event)));
}

EventIds& BlockEventIds() { return core::BlockState<EventIds>(); }

void OrderPipes(HardEvent event) {
  core::Spend(bookkeeping::kFetchId);
  const int id = FetchEventId(event);
  SetEvent(event, id);
  WaitEvent(event, id);
}

}  // namespace aicsim::ascendc
