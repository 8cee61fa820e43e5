// TQueBind, TQue and TBuf: buffers, and the flags that pass them from one pipe to the next.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/buffer.h"
#include "kernels/api/ascendc/event_ids.h"
#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/types.h"

namespace aicsim::ascendc {

// From the pipe that fills a buffer on this path to the pipe that drains it.
constexpr AscendC::HardEvent ReadyEvent(AscendC::TPosition from, AscendC::TPosition to) {
  using enum AscendC::HardEvent;
  using isa::Memory;
  const Memory target = MemoryOf(to);
  switch (MemoryOf(from)) {
    case Memory::kGm:
      return target == Memory::kUb ? MTE2_V : target == Memory::kL1 ? MTE2_MTE1 : MTE2_M;
    case Memory::kUb:
      return target == Memory::kGm ? V_MTE3 : target == Memory::kL1 ? MTE3_MTE1 : MTE2_MTE3;
    case Memory::kL1:
      return target == Memory::kUb ? MTE1_V : target == Memory::kFb ? MTE1_FIX : MTE1_M;
    default:
      return M_FIX;
  }
}

// The two ends of the path that a TQue at `position` stands on.
constexpr AscendC::TPosition QueueSource(AscendC::TPosition position) {
  using enum AscendC::TPosition;
  switch (position) {
    case A1:
    case B1:
    case C1:
    case VECIN:
      return GM;
    case A2:
    case B2:
    case C2:
    case C2PIPE2GM:
      return A1;
    default:
      return position;
  }
}

constexpr AscendC::TPosition QueueTarget(AscendC::TPosition position) {
  using enum AscendC::TPosition;
  return position == VECOUT || position == CO1 ? GM : position;
}

// All of a queue's logic, for any position and depth.
class Queue {
 public:
  constexpr Queue(AscendC::TPosition from, AscendC::TPosition to, int32_t depth, bool shared)
      : position_(AscendC::GetPhyType(to) == AscendC::Hardware::GM ? from : to),
        ready_(ReadyEvent(from, to)),
        shared_(shared),
        depth_(depth) {}

  void Attach(Buffer* buffers, uint32_t count);
  void Place(uint32_t index, uint32_t address, uint32_t bytes);

  Buffer* Allocate();
  void Enqueue(Buffer* buffer, AscendC::HardEvent event);
  Buffer* Dequeue(AscendC::HardEvent event);
  void DequeueInPlace(Buffer* buffer);
  void Free(Buffer* buffer);
  void AwaitReleases();

  AscendC::TBuffAddr AddressOf(Buffer* buffer) const {
    return {buffer->bytes, buffer->address, HandleOf(buffer), static_cast<uint8_t>(position_)};
  }
  bool HasFreeBuffer() const;
  int32_t enqueued() const { return enqueued_; }
  AscendC::TPosition position() const { return position_; }
  AscendC::HardEvent ready_event() const { return ready_; }
  // Whether the two vector cores of a block use the same TSCM buffers.
  bool shared() const { return shared_; }

 private:
  void RequireBuffers(const char* call) const;
  void RequireOwn(const char* call, const Buffer* buffer) const;
  void RequireHeld(const char* call, const Buffer* buffer) const;

  AscendC::TPosition position_;
  AscendC::HardEvent ready_;
  bool shared_;
  int32_t depth_;  // Zero for a queue that works in place, and keeps no order.
  int32_t enqueued_ = 0;
  uint32_t count_ = 0;
  uint32_t cursor_ = 0;
  Buffer* buffers_ = nullptr;
  Buffer* oldest_ = nullptr;
  Buffer* newest_ = nullptr;
  EventIds* ids_ = nullptr;
};

// Part of a TBuf's buffer. kUnknownExtent bytes means all of it.
AscendC::TBuffAddr ViewOfBuffer(Buffer* buffer, AscendC::TPosition position, uint32_t offset,
                                uint64_t bytes);

}  // namespace aicsim::ascendc

namespace AscendC {

struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

constexpr TQueConfig GetTQueConfig(bool nd2nz, bool nz2nd, bool scmBlockGroup, uint32_t bufferLen,
                                   uint32_t bufferNumber, uint32_t consumerSize,
                                   const TPosition consumer[], bool enableStaticEvtId,
                                   bool enableLoopQueue) {
  TQueConfig config{nd2nz,        nz2nd, scmBlockGroup,     bufferLen,      bufferNumber,
                    consumerSize, {},    enableStaticEvtId, enableLoopQueue};
  for (uint32_t i = 0; i < consumerSize; ++i) config.consumer[i] = consumer[i];
  return config;
}
constexpr TQueConfig GetTQueConfig(int32_t mask) {
  return {(mask & 1) != 0, (mask & 2) != 0, (mask & 4) != 0};
}
constexpr TQueConfig GetTQueConfig(const TQueConfig* config) { return *config; }

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
  static_assert(!GetTQueConfig(mask).enableLoopQueue, "aicsim does not support enableLoopQueue");

  // From VECIN to VECOUT, one copy feeds the other. Operators for a register-based unit rely on
  // those meanings beside VECCALC too. Elsewhere in UB, the vector pipe both fills and drains.
  static constexpr HardEvent EventBetween(TPosition from, TPosition to) {
    if (from == TPosition::VECIN && to == TPosition::VECOUT) return HardEvent::MTE2_MTE3;
    if (!aicsim::isa::CapabilitiesOf(aicsim::isa::kCompiledArch).vector.memory_based()) {
      if (from == TPosition::VECIN && to == TPosition::VECCALC) return HardEvent::MTE2_V;
      if (from == TPosition::VECCALC && to == TPosition::VECOUT) return HardEvent::V_MTE3;
    }
    return from != TPosition::GM && to != TPosition::GM ? HardEvent::V_V
                                                        : aicsim::ascendc::ReadyEvent(from, to);
  }

 public:
  template <class T>
  LocalTensor<T> AllocTensor() {
    static_assert(depth != 0, "a queue of depth 0 works in place: call AllocTensor(tensor)");
    return LocalTensor<T>(queue_.AddressOf(queue_.Allocate()));
  }
  template <class T>
  void AllocTensor(LocalTensor<T>& tensor) {
    static_assert(depth == 0, "only a queue of depth 0 works in place");
    tensor.SetAddr(queue_.AddressOf(queue_.Allocate()));
  }

  bool EnQue(TBufHandle buf) {
    queue_.Enqueue(aicsim::ascendc::BufferOf(buf), queue_.ready_event());
    return true;
  }
  template <class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue(tensor.GetBufferHandle());
  }
  template <TPosition srcUserPos, TPosition dstUserPos, class T>
  bool EnQue(const LocalTensor<T>& tensor) {
    queue_.Enqueue(aicsim::ascendc::BufferOf(tensor.GetBufferHandle()),
                   EventBetween(srcUserPos, dstUserPos));
    return true;
  }

  TBufHandle DeQue() { return aicsim::ascendc::HandleOf(queue_.Dequeue(queue_.ready_event())); }
  template <class T>
  LocalTensor<T> DeQue() {
    static_assert(depth != 0, "a queue of depth 0 works in place: call DeQue(tensor)");
    return LocalTensor<T>(GetBufferAddr(DeQue()));
  }
  template <class T>
  void DeQue(LocalTensor<T>& tensor) {
    static_assert(depth == 0, "only a queue of depth 0 works in place");
    queue_.DequeueInPlace(aicsim::ascendc::BufferOf(tensor.GetBufferHandle()));
  }
  template <TPosition srcUserPos, TPosition dstUserPos, class T>
  LocalTensor<T> DeQue() {
    return LocalTensor<T>(queue_.AddressOf(queue_.Dequeue(EventBetween(srcUserPos, dstUserPos))));
  }

  void FreeBuffer(TBufHandle buf) { queue_.Free(aicsim::ascendc::BufferOf(buf)); }
  template <class T>
  void FreeTensor(const LocalTensor<T>& tensor) {
    FreeBuffer(tensor.GetBufferHandle());
  }
  void FreeAllEvent() { queue_.AwaitReleases(); }

  bool VacantInQue() const { return queue_.enqueued() < depth; }
  bool HasTensorInQue() const { return queue_.enqueued() > 0; }
  int32_t GetTensorCountInQue() const { return queue_.enqueued(); }
  bool HasIdleBuffer() const { return queue_.HasFreeBuffer(); }
  template <class T>
  TBufState GetState(const LocalTensor<T>& tensor) const {
    const auto* buffer = aicsim::ascendc::BufferOf(tensor.GetBufferHandle());
    return buffer == nullptr ? TBufState::FREE : buffer->state;
  }
  TBuffAddr GetBufferAddr(TBufHandle buf) const {
    return queue_.AddressOf(aicsim::ascendc::BufferOf(buf));
  }

  // For a user's own pool class.
  void InitStartBufHandle(TBufHandle startBufhandle, uint8_t num, uint32_t /*len*/) {
    queue_.Attach(aicsim::ascendc::BufferOf(startBufhandle), num);
  }
  void InitBufHandle(const void* /*bufPool*/, uint32_t index, TBufHandle /*bufhandle*/,
                     uint32_t curPoolAddr, uint32_t len) {
    queue_.Place(index, curPoolAddr, len);
  }

  aicsim::ascendc::Queue queue_{src, dst, depth, GetTQueConfig(mask).scmBlockGroup};
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<aicsim::ascendc::QueueSource(pos), aicsim::ascendc::QueueTarget(pos),
                             depth, mask> {};

template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

// One buffer and no flags. It answers a queue's calls too, so that generic code takes either.
template <TPosition pos = TPosition::LCM>
class TBuf {
 public:
  template <class T>
  LocalTensor<T> Get() const {
    return LocalTensor<T>(
        aicsim::ascendc::ViewOfBuffer(buffer_, pos, 0, aicsim::isa::kUnknownExtent));
  }
  template <class T>
  LocalTensor<T> Get(uint32_t len) const {
    return GetWithOffset<T>(len, 0);
  }
  template <class T>
  LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset) const {
    return LocalTensor<T>(
        aicsim::ascendc::ViewOfBuffer(buffer_, pos, bufOffset, aicsim::ascendc::BytesOf<T>(size)));
  }

  template <class T>
  LocalTensor<T> AllocTensor() const {
    return Get<T>();
  }
  template <class T>
  LocalTensor<T> DeQue() const {
    return Get<T>();
  }
  template <class T>
  void EnQue(const LocalTensor<T>&) const {}
  template <class T>
  void FreeTensor(const LocalTensor<T>&) const {}
  TBuffAddr GetBufferAddr(TBufHandle buf) const {
    return aicsim::ascendc::ViewOfBuffer(aicsim::ascendc::BufferOf(buf), pos, 0,
                                         aicsim::isa::kUnknownExtent);
  }

  // For a user's own pool class.
  void InitStartBufHandle(TBufHandle startBufhandle, uint8_t /*num*/, uint32_t /*len*/) {
    buffer_ = aicsim::ascendc::BufferOf(startBufhandle);
  }
  void InitBufHandle(const void* /*bufPool*/, uint32_t /*index*/, TBufHandle bufhandle,
                     uint32_t curPoolAddr, uint32_t len) {
    *aicsim::ascendc::BufferOf(bufhandle) = aicsim::ascendc::NewBuffer(false, curPoolAddr, len);
  }

  aicsim::ascendc::Buffer* buffer_ = nullptr;
};

}  // namespace AscendC
