// One piece of on-chip memory that a TPipe has handed out, and what its queue knows about it.
#pragma once

#include <cstdint>

#include "kernels/ascendc/types.h"

namespace AscendC {

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

// Points to an aicsim::ascendc::Buffer.
using TBufHandle = uint8_t*;

}  // namespace AscendC

namespace aicsim::ascendc {

// A flag that has been set and that nobody has waited for yet.
struct PendingFlag {
  AscendC::HardEvent event = AscendC::HardEvent::MAX;
  int8_t id = -1;
};

// Records live as long as the block, because tensors may outlive their TPipe.
struct Buffer {
  AscendC::TBufState state = AscendC::TBufState::FREE;
  PendingFlag flag;
  uint32_t address = 0;
  uint32_t bytes = 0;
  uint32_t site = 0;  // Of the call that last changed `state`.
  AscendC::TTagType tag = 0;
};

inline Buffer* BufferOf(AscendC::TBufHandle handle) { return reinterpret_cast<Buffer*>(handle); }

}  // namespace aicsim::ascendc
