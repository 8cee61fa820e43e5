// One piece of on-chip memory that a TPipe has handed out, and what its queue knows about it.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/types.h"

namespace AscendC {

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

// Points to an aicsim::ascendc::Buffer.
using TBufHandle = uint8_t*;

}  // namespace AscendC

namespace aicsim::ascendc {

// Records live as long as the block, because tensors may outlive their TPipe.
struct Buffer {
  AscendC::TBufState state = AscendC::TBufState::FREE;
  bool in_queue = false;  // False for a TBuf's, which is never freed.
  // The flag that EnQue or FreeTensor has set and nobody has waited for yet, if the id is valid.
  AscendC::HardEvent event = AscendC::HardEvent::MAX;
  int8_t event_id = -1;
  uint32_t address = 0;
  uint32_t bytes = 0;
  uint32_t site = 0;  // Of the last AllocTensor or FreeTensor.
  AscendC::TTagType tag = -1;
  Buffer* enqueued_next = nullptr;
};

inline Buffer NewBuffer(bool in_queue, uint32_t address, uint32_t bytes) {
  return {.state = in_queue ? AscendC::TBufState::FREE : AscendC::TBufState::OCCUPIED,
          .in_queue = in_queue,
          .address = address,
          .bytes = bytes};
}

inline Buffer* BufferOf(AscendC::TBufHandle handle) { return reinterpret_cast<Buffer*>(handle); }

inline AscendC::TBufHandle HandleOf(Buffer* buffer) {
  return reinterpret_cast<AscendC::TBufHandle>(buffer);
}

}  // namespace aicsim::ascendc
