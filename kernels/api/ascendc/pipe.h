// Who hands out on-chip memory: TPipe, TBufPool, LocalMemAllocator and the stack buffer.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/event_ids.h"
#include "kernels/api/ascendc/queue.h"
#include "kernels/api/ascendc/sync.h"
#include "kernels/api/ascendc/system.h"
#include "kernels/api/ascendc/tensor.h"

#ifndef QBUF_MAX_LEN
#define QBUF_MAX_LEN 64
#endif

namespace aicsim::ascendc {

// What TPipe and TBufPool share: memory to give to queues, buffers and further pools.
class BufferOwner {
 public:
  BufferOwner& operator=(const BufferOwner&) = delete;

  template <AscendC::TPosition src, AscendC::TPosition dst, int32_t depth, auto mask>
  bool InitBuffer(AscendC::TQueBind<src, dst, depth, mask>& que, uint8_t num, uint32_t len) {
    constexpr AscendC::TQueConfig kConfig = AscendC::GetTQueConfig(mask);
    if constexpr (kConfig.bufferNumber != 0)
      RequireAsConfigured("bufferNumber", kConfig.bufferNumber, num);
    if constexpr (kConfig.bufferLen != 0) RequireAsConfigured("bufferLen", kConfig.bufferLen, len);
    InitQueue(que.queue_, num, len);
    return true;
  }
  template <AscendC::TPosition pos>
  bool InitBuffer(AscendC::TBuf<pos>& buf, uint32_t len) {
    buf.buffer_ = InitPlainBuffer(pos, len);
    return true;
  }
  template <class Pool>
  bool InitBufPool(Pool& bufPool, uint32_t len) {
    InitPool(OwnerOf(bufPool), Pool::poolPos, len, nullptr);
    return true;
  }
  template <class Pool, class Shared>
  bool InitBufPool(Pool& bufPool, uint32_t len, Shared& shareBuf) {
    InitPool(OwnerOf(bufPool), Pool::poolPos, len, &OwnerOf(shareBuf));
    return true;
  }

  struct Arena;

 protected:
  explicit BufferOwner(uint32_t most_buffers);
  BufferOwner(const BufferOwner& other) : arena_(other.arena_), is_copy_(true) {}
  ~BufferOwner();

  void InitQueueAt(Queue& queue, const uint32_t (*ranges)[2], uint32_t count);
  // Waits for the flags of freed buffers and warns of the others. The memory is then free again.
  void Drain();

  Arena* arena_;
  bool is_copy_ = false;

 private:
  template <class Pool>
  static BufferOwner& OwnerOf(Pool& pool) {
    if constexpr (std::is_base_of_v<BufferOwner, Pool>) {
      return pool;
    } else {
      return pool.tBufPoolImpl;
    }
  }

  static void RequireAsConfigured(const char* field, uint32_t configured, uint32_t given);
  void InitQueue(Queue& queue, uint32_t count, uint32_t bytes);
  Buffer* InitPlainBuffer(AscendC::TPosition position, uint32_t bytes);
  void InitPool(BufferOwner& pool, AscendC::TPosition position, uint32_t bytes,
                BufferOwner* shared);
};

// The inside of a user's own pool class, which places the buffers itself.
class CustomPool : public BufferOwner {
 public:
  CustomPool(AscendC::TPosition position, uint32_t most_buffers)
      : BufferOwner(most_buffers), position_(position) {}
  CustomPool(const CustomPool&) = delete;
  ~CustomPool() { Drain(); }

  using BufferOwner::Drain;
  Buffer* Record(uint32_t index);
  uint32_t& used_buffers();
  uint32_t next_address() const;
  void MoveTo(uint32_t address);

 private:
  AscendC::TPosition position_;
};

// Checks and records a LocalMemAllocator's tensor.
void TakeStaticSpace(const void* allocator, AscendC::TPosition position, uint32_t address,
                     uint64_t bytes);
void EndAllocator(const void* allocator);

// The UB past the last buffer of the TPipe.
AscendC::TBuffAddr StackSpace(AscendC::TPosition position);
// The same, taken from the tensor that had it before.
AscendC::TBuffAddr PopStackSpace(AscendC::TPosition position);

// The 8 KiB at the end of UB that some calls use for temporary data.
isa::Operand ApiScratch();

}  // namespace aicsim::ascendc

namespace AscendC {

class TPipe : public aicsim::ascendc::BufferOwner {
 public:
  TPipe() : BufferOwner(QBUF_MAX_LEN) {
    InitSocState();
    Init();
  }
  // A copy hands out the same memory, and leaves the ending to the original.
  TPipe(const TPipe& other) : BufferOwner(other) {}
  TPipe& operator=(const TPipe& other);
  ~TPipe();

  void Init();
  void Reset();
  void Destroy();
  void DestroyWithoutPipeAll();

  using BufferOwner::InitBuffer;
  // Each range is a Std::tuple of an address and a length.
  template <class Que, class... Ranges>
    requires(std::is_class_v<Ranges> && ...)
  bool InitBuffer(Que& que, const Ranges&... ranges) {
    const uint32_t list[][2] = {
        {static_cast<uint32_t>(get<0>(ranges)), static_cast<uint32_t>(get<1>(ranges))}...};
    InitQueueAt(que.queue_, list, sizeof...(ranges));
    return true;
  }

  template <HardEvent evt>
  static TEventID AllocEventID() {
    return aicsim::ascendc::BlockEventIds().Take(evt);
  }
  template <HardEvent evt>
  static void ReleaseEventID(TEventID id) {
    aicsim::ascendc::BlockEventIds().Release(evt, id);
  }
  template <HardEvent evt>
  static TEventID FetchEventID() {
    return FetchEventID(evt);
  }
  static TEventID FetchEventID(HardEvent evt) { return aicsim::ascendc::FetchEventId(evt); }

  template <TPosition pos>
  TBuffAddr GetAbsAddr(int32_t offset, int32_t len) const {
    return LocalTensor<uint8_t>(pos, offset, len).address_;
  }
  template <TPosition pos, class T>
  LocalTensor<T> GetAbsAddr(int32_t offset, int32_t size) const {
    return LocalTensor<T>(pos, offset, size);
  }

 private:
  bool live_ = false;
};

template <TPosition pos, uint32_t bufIDSize = 4>
class TBufPool : public aicsim::ascendc::BufferOwner {
  static_assert(GetPhyType(pos) == Hardware::UB || GetPhyType(pos) == Hardware::L1,
                "a TBufPool lies in UB or L1");

 public:
  static constexpr TPosition poolPos = pos;

  TBufPool() : BufferOwner(bufIDSize) {}
  TBufPool(const TBufPool&) = delete;
  ~TBufPool() { Drain(); }
  void Reset() { Drain(); }
};

template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
  static_assert(hard != Hardware::GM && hard != Hardware::MAX, "name an on-chip memory");

 public:
  ~LocalMemAllocator() { aicsim::ascendc::EndAllocator(this); }

  uint32_t GetCurAddr() const { return head_; }

  template <TPosition pos, class DataType>
  LocalTensor<DataType> Alloc(uint32_t tileSize) {
    static_assert(GetPhyType(pos) == hard, "the position lies in another memory");
    const uint64_t bytes = aicsim::ascendc::BytesOf<DataType>(tileSize);
    aicsim::ascendc::TakeStaticSpace(this, pos, head_, bytes);
    const LocalTensor<DataType> tensor(pos, head_, tileSize);
    head_ += static_cast<uint32_t>(bytes);
    return tensor;
  }
  template <TPosition pos, class DataType, uint32_t tileSize>
  LocalTensor<DataType> Alloc() {
    return Alloc<pos, DataType>(tileSize);
  }
  template <class DataType>
  LocalTensor<DataType> Alloc(uint32_t tileSize) {
    return Alloc<GetDefaultPosition(hard), DataType>(tileSize);
  }
  template <class DataType, uint32_t tileSize>
  LocalTensor<DataType> Alloc() {
    return Alloc<DataType>(tileSize);
  }
  template <class Trait, class LayoutType = typename Trait::LiteLayoutType>
    requires std::is_class_v<LayoutType>
  LocalTensor<Trait> Alloc(const LayoutType& layout = {}) {
    auto tensor = Alloc<Trait::tPos, Trait>(layout.GetSize());
    tensor.SetTensorTrait(Trait(layout));
    return tensor;
  }

 private:
  uint32_t head_ = 0;
};

template <class T, TPosition pos>
bool PopStackBuffer(LocalTensor<T>& popLocal) {
  static_assert(GetPhyType(pos) == Hardware::UB, "the stack buffer lies in UB");
  popLocal.SetAddr(aicsim::ascendc::PopStackSpace(pos));
  return true;
}

}  // namespace AscendC

#define EXTERN_IMPL_BUFPOOL(name, position, most_buffers)                               \
 public:                                                                                \
  static constexpr AscendC::TPosition poolPos = position;                               \
  void Init() { Reset(); }                                                              \
  void Reset() { tBufPoolImpl.Drain(); }                                                \
  AscendC::TBufHandle GetBufHandle(uint8_t offset) {                                    \
    return HandleOf(tBufPoolImpl.Record(offset));                                       \
  }                                                                                     \
  uint32_t GetCurAddr() const { return tBufPoolImpl.next_address(); }                   \
  void SetCurAddr(uint32_t curAddr) { tBufPoolImpl.MoveTo(curAddr); }                   \
  uint8_t GetCurBufSize() { return static_cast<uint8_t>(tBufPoolImpl.used_buffers()); } \
  void SetCurBufSize(uint8_t curBufSize) {                                              \
    if (curBufSize != 0) tBufPoolImpl.Record(curBufSize - 1);                           \
    tBufPoolImpl.used_buffers() = curBufSize;                                           \
  }                                                                                     \
  aicsim::ascendc::CustomPool tBufPoolImpl { position, most_buffers }

// Null where the block has no TPipe.
AscendC::TPipe* GetTPipePtr();

namespace AscendC {
using ::GetTPipePtr;
}
