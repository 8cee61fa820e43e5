// Multi-buffering: slots that one pipe fills and another frees, taken in turn.
#pragma once

#include "kernel_operator.h"

namespace aicsim::gemm {

// Orders the source pipe's earlier work before the target pipe's later work.
template <AscendC::HardEvent kEvent>
__aicore__ inline void HandOver(uint32_t id) {
  AscendC::SetFlag<kEvent>(id);
  AscendC::WaitFlag<kEvent>(id);
}

// `kFreed` runs from the pipe that reads a slot to the pipe that fills it. A slot must be
// released before its turn comes again.
template <AscendC::HardEvent kFreed>
class SlotRing {
 public:
  __aicore__ SlotRing(uint32_t depth, uint32_t first_id) : depth_(depth), first_id_(first_id) {}
  SlotRing(const SlotRing&) = delete;
  __aicore__ ~SlotRing() {
    for (uint32_t slot = 0; released_ != 0; ++slot) WaitUntilFree(slot);
  }

  __aicore__ uint32_t Acquire() {
    const uint32_t slot = next_;
    next_ = slot + 1 == depth_ ? 0 : slot + 1;
    WaitUntilFree(slot);
    return slot;
  }

  __aicore__ void Release(uint32_t slot) {
    AscendC::SetFlag<kFreed>(id(slot));
    released_ |= 1U << slot;
  }

  __aicore__ uint32_t id(uint32_t slot) const { return first_id_ + slot; }

  __aicore__ void WaitUntilFree(uint32_t slot) {
    if ((released_ >> slot & 1) == 0) return;
    AscendC::WaitFlag<kFreed>(id(slot));
    released_ ^= 1U << slot;
  }

 private:
  uint32_t depth_;
  uint32_t first_id_;
  uint32_t next_ = 0;
  uint32_t released_ = 0;  // A bit for each slot whose flag nobody has waited for yet.
};

}  // namespace aicsim::gemm
