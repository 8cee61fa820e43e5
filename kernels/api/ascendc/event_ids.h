// Which flag ids are taken in the running block. TPipe, the queues and the library share them.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/buffer.h"
#include "kernels/api/ascendc/types.h"

namespace aicsim::ascendc {

class EventIds {
 public:
  EventIds();

  // The lowest free id. Stops the kernel if there is none.
  AscendC::TEventID Peek(AscendC::HardEvent event) const {
    const int id = __builtin_ctzll(~taken_[isa::Index(event)]);
    if (id >= id_count_) FailExhausted(event);
    return static_cast<AscendC::TEventID>(id);
  }
  AscendC::TEventID Take(AscendC::HardEvent event) {
    const AscendC::TEventID id = Peek(event);
    taken_[isa::Index(event)] |= uint64_t{1} << id;
    return id;
  }
  void Release(AscendC::HardEvent event, int id);

  // Sets a flag that stays with the buffer; Await waits for that flag, if there is one.
  void Signal(Buffer& buffer, AscendC::HardEvent event);
  void Await(Buffer& buffer);

 private:
  [[noreturn]] void FailExhausted(AscendC::HardEvent event) const;

  uint64_t taken_[isa::Index(AscendC::HardEvent::MAX) + 1] = {};
  int id_count_;
};

EventIds& BlockEventIds();

inline AscendC::TEventID FetchEventId(AscendC::HardEvent event) {
  return BlockEventIds().Peek(event);
}

// Sets and waits for a free id, so that the event's target pipe follows its source pipe.
void OrderPipes(AscendC::HardEvent event);

}  // namespace aicsim::ascendc
