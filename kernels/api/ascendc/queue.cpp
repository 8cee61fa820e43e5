#include "kernels/api/ascendc/queue.h"

#include <algorithm>

#include "kernels/api/ascendc/bookkeeping.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/space.h"

namespace aicsim::ascendc {
namespace {

using AscendC::HardEvent;
using AscendC::TBufState;
using isa::FaultKind;

constexpr const char* kInitHint = "call InitBuffer on it first";

HardEvent Reversed(HardEvent event) {
  return static_cast<HardEvent>(EventCode(TargetOf(event), SourceOf(event)));
}

bool IsFree(const Buffer& buffer) { return buffer.state == TBufState::FREE; }

}  // namespace

void Queue::Attach(Buffer* buffers, uint32_t count) {
  buffers_ = buffers;
  count_ = count;
  cursor_ = 0;
  enqueued_ = 0;
  ids_ = &BlockEventIds();
}

void Queue::Place(uint32_t index, uint32_t address, uint32_t bytes) {
  if (index >= count_) {
    Stop(FaultKind::kQueue, "call InitStartBufHandle first",
         "InitBufHandle: buffer {} of a queue that has {}", index, count_);
  }
  buffers_[index] = NewBuffer(true, address, bytes);
}

void Queue::RequireBuffers(const char* call) const {
  if (buffers_ == nullptr) {
    Stop(FaultKind::kQueue, kInitHint, "{}: this {} queue has no buffers", call, Name(position_));
  }
}

void Queue::RequireOwn(const char* call, const Buffer* buffer) const {
  RequireBuffers(call);
  if (buffer < buffers_ || buffer >= buffers_ + count_) {
    Stop(FaultKind::kQueue, "pass the tensor to the queue whose AllocTensor gave it",
         "{}: the tensor does not belong to this {} queue", call, Name(position_));
  }
}

void Queue::RequireHeld(const char* call, const Buffer* buffer) const {
  RequireOwn(call, buffer);
  if (IsFree(*buffer)) {
    core::Fail({FaultKind::kQueue, fmt::format("{}: the tensor is already freed", call).c_str(),
                "free each tensor once, after its last use", buffer->site, "freed here"});
  }
  if (buffer->state == TBufState::ENQUE) {
    core::Fail({FaultKind::kQueue,
                fmt::format("{}: the tensor is still in the queue", call).c_str(),
                "take it out with DeQue first", buffer->site, "allocated here"});
  }
}

Buffer* Queue::Allocate() {
  RequireBuffers("AllocTensor");
  core::Spend(bookkeeping::kAllocTensor);
  for (uint32_t tried = 0; tried < count_; ++tried) {
    Buffer& buffer = buffers_[cursor_];
    if (++cursor_ == count_) cursor_ = 0;
    if (!IsFree(buffer)) continue;
    buffer.state = TBufState::OCCUPIED;
    buffer.site = core::CurrentSite();
    ids_->Await(buffer);
    return &buffer;
  }
  // Only this scalar unit could free one, and the chip's AllocTensor would spin for ever.
  core::Fail({FaultKind::kDeadlock,
              fmt::format("AllocTensor waits for ever: this {} queue has {} buffer{}, and none is "
                          "free",
                          Name(position_), count_, count_ == 1 ? "" : "s")
                  .c_str(),
              "call FreeTensor after each tensor's last use, or give InitBuffer more buffers",
              buffers_[cursor_].site, "allocated here and not freed"});
}

void Queue::Enqueue(Buffer* buffer, HardEvent event) {
  RequireHeld("EnQue", buffer);
  core::Spend(bookkeeping::kEnQue);
  if (depth_ != 0) {
    if (enqueued_ == depth_) {
      Stop(FaultKind::kQueue, "call DeQue first, or raise the queue's depth argument",
           "EnQue: this {} queue is full at its depth of {}", Name(position_), depth_);
    }
    (enqueued_++ == 0 ? oldest_ : newest_->enqueued_next) = buffer;
    newest_ = buffer;
  }
  buffer->state = TBufState::ENQUE;
  ids_->Signal(*buffer, event);
}

Buffer* Queue::Dequeue(HardEvent event) {
  RequireBuffers("DeQue");
  core::Spend(bookkeeping::kDeQue);
  if (enqueued_ == 0) {
    Stop(FaultKind::kQueue, "each DeQue needs an earlier EnQue on the same queue",
         "DeQue: this {} queue is empty", Name(position_));
  }
  Buffer* buffer = oldest_;
  if (buffer->event != event) {
    Stop(FaultKind::kQueue, "give DeQue the positions that its EnQue had",
         "DeQue waits for {}_{}, but EnQue has set {}_{}", isa::ManualName(SourceOf(event)),
         isa::ManualName(TargetOf(event)), isa::ManualName(SourceOf(buffer->event)),
         isa::ManualName(TargetOf(buffer->event)));
  }
  oldest_ = buffer->enqueued_next;
  --enqueued_;
  buffer->state = TBufState::DEQUE;
  ids_->Await(*buffer);
  return buffer;
}

void Queue::DequeueInPlace(Buffer* buffer) {
  RequireOwn("DeQue", buffer);
  if (buffer->state != TBufState::ENQUE) {
    Stop(FaultKind::kQueue, "call EnQue on it first", "DeQue: the tensor is not in the queue");
  }
  buffer->state = TBufState::DEQUE;
  ids_->Await(*buffer);
}

void Queue::Free(Buffer* buffer) {
  // The vendor's queue of depth 1 is one slot, which the next EnQue overwrites. A deeper one would
  // hand the freed tensor to the next DeQue.
  if (depth_ == 1 && enqueued_ == 1 && oldest_ == buffer) {
    core::Report(isa::Severity::kWarning,
                 {FaultKind::kQueue,
                  "FreeTensor: the tensor is still in the queue, so the flag of its EnQue stays "
                  "set, and that event id is lost",
                  "take it out with DeQue first", buffer->site, "allocated here"});
    enqueued_ = 0;
    buffer->state = TBufState::DEQUE;
  }
  RequireHeld("FreeTensor", buffer);
  core::Spend(bookkeeping::kFreeTensor);
  buffer->state = TBufState::FREE;
  buffer->site = core::CurrentSite();
  ids_->Signal(*buffer, Reversed(ready_));
}

void Queue::AwaitReleases() {
  RequireBuffers("FreeAllEvent");
  for (uint32_t i = 0; i < count_; ++i) {
    core::Spend(bookkeeping::kDrainRecord);
    if (IsFree(buffers_[i])) ids_->Await(buffers_[i]);
  }
}

bool Queue::HasFreeBuffer() const { return std::any_of(buffers_, buffers_ + count_, IsFree); }

AscendC::TBuffAddr ViewOfBuffer(Buffer* buffer, AscendC::TPosition position, uint32_t offset,
                                uint64_t bytes) {
  if (buffer == nullptr) {
    Stop(FaultKind::kQueue, kInitHint, "Get: this {} TBuf has no buffer", Name(position));
  }
  if (bytes == isa::kUnknownExtent) bytes = buffer->bytes;
  if (offset + bytes > buffer->bytes) {
    Stop(FaultKind::kOutOfBounds, "Get counts elements, while InitBuffer counts bytes",
         "Get: bytes {}..{} of a TBuf that has {}", offset, offset + bytes, buffer->bytes);
  }
  return {static_cast<uint32_t>(bytes), buffer->address + offset, HandleOf(buffer),
          static_cast<uint8_t>(position)};
}

}  // namespace aicsim::ascendc
