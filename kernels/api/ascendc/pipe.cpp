#include "kernels/api/ascendc/pipe.h"

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <utility>
#include <vector>

#include "isa/arithmetic.h"
#include "kernels/api/ascendc/bookkeeping.h"
#include "kernels/api/ascendc/fault.h"
#include "kernels/api/ascendc/space.h"
#include "kernels/api/ascendc/static_arrays.h"
#include "kernels/api/ascendc/system.h"

namespace aicsim::ascendc {

using AscendC::HardEvent;
using AscendC::TBufState;
using AscendC::TPosition;
using isa::FaultKind;
using isa::Memory;

using Spaces = std::array<Space, isa::kMemoryCount>;

// The block owns these, and lends one to each TPipe or TBufPool for as long as that lives.
struct BufferOwner::Arena {
  bool lent = false;
  bool has_memory = false;
  Memory pool_memory = Memory::kGm;  // kGm for a TPipe, which has all of them.
  Spaces spaces;
  std::vector<Buffer> buffers;  // Never resized: tensors point into it.
  uint32_t used_buffers = 0;
  uint32_t site = 0;  // Where a TPipe was set up.

  bool is_pipe() const { return has_memory && pool_memory == Memory::kGm; }

  Space& SpaceFor(TPosition position) {
    if (!has_memory) {
      Stop(FaultKind::kQueue, "pass it to InitBufPool first", "this TBufPool has no memory");
    }
    return spaces[isa::Index(pool_memory == Memory::kGm ? MemoryOf(position) : pool_memory)];
  }

  void RequireRecords(uint32_t count) const {
    if (count <= buffers.size()) return;
    Stop(FaultKind::kCapacity,
         is_pipe() ? "merge buffers, and split them with GetWithOffset"
                   : "raise the TBufPool's bufIDSize argument",
         "InitBuffer: this makes {} buffers, but a {} keeps at most {}", count,
         is_pipe() ? "TPipe" : "TBufPool", buffers.size());
  }

  Buffer* TakeBuffers(uint32_t count, uint32_t address, uint32_t bytes, bool in_queue) {
    RequireRecords(used_buffers + count);
    Buffer* first = &buffers[used_buffers];
    for (uint32_t i = 0; i < count; ++i) {
      buffers[used_buffers++] = NewBuffer(in_queue, address + i * bytes, bytes);
      core::Spend(bookkeeping::kInitRecord);
    }
    core::Spend(bookkeeping::kInitBuffer);
    return first;
  }
};

namespace {

// On 2201 a cube core's TPipe keeps this many M_MTE1 flags set, for the Matmul object.
constexpr int kMatmulFlags = 3;

Spaces WholeMemories() {
  Spaces spaces;
  for (int i = 0; i < isa::kMemoryCount; ++i) spaces[i] = Space::Whole(static_cast<Memory>(i));
  return spaces;
}

struct BlockMemory {
  std::deque<BufferOwner::Arena> arenas;
  Spaces static_spaces = WholeMemories();
  // The live LocalMemAllocator that has handed out the start of each memory.
  std::array<const void*, isa::kMemoryCount> allocators = {};
  // The records of the latest PopStackBuffer calls. All but the last are free.
  std::array<Buffer, 16> stack_buffers;
  uint32_t pops = 0;
  AscendC::TPipe* pipe = nullptr;
  BufferOwner::Arena* live_pipe = nullptr;
  bool had_pipe = false;

  Space& Current(Memory memory) {
    return (live_pipe ? live_pipe->spaces : static_spaces)[isa::Index(memory)];
  }
  uint32_t UbTaken() { return RoundUp(Current(Memory::kUb).next(), isa::kBlockBytes); }
};

BlockMemory& Block() { return core::BlockState<BlockMemory>(); }

// Both start at address 0, and neither knows of the other.
void WarnOfMixedOwners(TPosition position) {
  const BlockMemory& block = Block();
  const auto memory = isa::Index(MemoryOf(position));
  if (block.allocators[memory] == nullptr || block.live_pipe == nullptr ||
      block.live_pipe->spaces[memory].next() == 0) {
    return;
  }
  core::Report(isa::Severity::kWarning,
               {FaultKind::kState, "a TPipe and a LocalMemAllocator hand out the same memory",
                "take all tensors from one of them"});
}

constexpr const char* kOnePipeHint = "use one TPipe, or call Destroy on the first";

// Every TPipe starts at address 0.
void CheckOtherPipes(const BufferOwner::Arena* taker, Memory memory) {
  if (taker == nullptr || !taker->is_pipe()) return;
  for (const BufferOwner::Arena& other : Block().arenas) {
    if (&other == taker || !other.lent || !other.is_pipe()) continue;
    if (other.spaces[isa::Index(memory)].next() == 0) continue;
    core::Report(isa::Severity::kError, {FaultKind::kState, "two TPipes hand out the same memory",
                                         kOnePipeHint, other.site, "the other"});
  }
}

uint64_t WholeBlocks(uint32_t bytes) { return RoundUp(uint64_t{bytes}, isa::kBlockBytes); }

bool HoldsMatmulFlags() {
  return core::Target().has().library.holds_matmul_flags &&
         core::Target().core == isa::CoreKind::kCube;
}

}  // namespace

BufferOwner::BufferOwner(uint32_t most_buffers) {
  auto& arenas = Block().arenas;
  const auto idle = std::find_if(arenas.begin(), arenas.end(), [&](const Arena& arena) {
    return !arena.lent && arena.buffers.size() == most_buffers;
  });
  arena_ = idle != arenas.end() ? &*idle : &arenas.emplace_back();
  arena_->buffers.resize(most_buffers);
  arena_->lent = true;
  arena_->has_memory = false;
}

BufferOwner::~BufferOwner() {
  if (!is_copy_) arena_->lent = false;
}

void BufferOwner::InitQueue(Queue& queue, uint32_t count, uint32_t bytes) {
  if (count == 0) Stop(FaultKind::kParameter, "", "InitBuffer: a queue needs at least 1 buffer");
  // Kernels ported from older chips often keep such a queue, unused.
  if (queue.position() == TPosition::CO2) {
    return core::Report(
        isa::Severity::kWarning,
        {FaultKind::kParameter, "CO2 is in GM on this chip, so this queue gets no buffers",
         "remove the queue, and copy from CO1 with Fixpipe"});
  }
  CheckOtherPipes(arena_, MemoryOf(queue.position()));
  Space& space = arena_->SpaceFor(queue.position());
  SpaceRequest request{HolderKind::kQueue, queue.position(), count, WholeBlocks(bytes)};
  uint32_t address = 0;
  if (queue.position() == TPosition::TSCM) {
    // These come from the end of L1, with one set for each vector core of the block.
    const models::BlockPosition& block = core::Block();
    if (!queue.shared()) request.count *= block.sub_block_count;
    address = space.TakeFromEnd(request);
    if (!queue.shared()) address += static_cast<uint32_t>(block.sub_block * request.bytes * count);
  } else {
    address = space.Take(request);
    WarnOfMixedOwners(queue.position());
  }
  queue.Attach(arena_->TakeBuffers(count, address, request.bytes, true), count);
}

void BufferOwner::RequireAsConfigured(const char* field, uint32_t configured, uint32_t given) {
  if (configured == given) return;
  Stop(FaultKind::kParameter, "", "InitBuffer: the queue's TQueConfig has a {} of {}, not {}",
       field, configured, given);
}

void BufferOwner::InitQueueAt(Queue& queue, const uint32_t (*ranges)[2], uint32_t count) {
  Space& space = arena_->SpaceFor(queue.position());
  Buffer* buffers = arena_->TakeBuffers(count, 0, 0, true);
  for (uint32_t i = 0; i < count; ++i) {
    const auto [address, bytes] = ranges[i];
    buffers[i].address = space.TakeAt(address, {HolderKind::kQueue, queue.position(), 1, bytes});
    buffers[i].bytes = bytes;
  }
  queue.Attach(buffers, count);
}

Buffer* BufferOwner::InitPlainBuffer(TPosition position, uint32_t bytes) {
  const SpaceRequest request{HolderKind::kBuffer, position, 1, WholeBlocks(bytes)};
  CheckOtherPipes(arena_, MemoryOf(position));
  const uint32_t address = arena_->SpaceFor(position).Take(request);
  WarnOfMixedOwners(position);
  return arena_->TakeBuffers(1, address, request.bytes, false);
}

void BufferOwner::InitPool(BufferOwner& pool, TPosition position, uint32_t bytes,
                           BufferOwner* shared) {
  const SpaceRequest request{HolderKind::kPool, position, 1, WholeBlocks(bytes)};
  Space range;
  if (shared == nullptr) {
    CheckOtherPipes(arena_, MemoryOf(position));
    const uint32_t begin = arena_->SpaceFor(position).Take(request);
    range = Space(MemoryOf(position), begin, begin + request.bytes, "the TBufPool");
  } else {
    const Space& other = shared->arena_->SpaceFor(position);
    range = Space(other.memory(), other.begin(), other.end(), "the TBufPool");
    Space(range).Take(request);
  }
  pool.arena_->has_memory = true;
  pool.arena_->pool_memory = range.memory();
  pool.arena_->SpaceFor(position) = range;
  core::Spend(bookkeeping::kInitBuffer);
}

void BufferOwner::Drain() {
  for (uint32_t i = 0; i < arena_->used_buffers; ++i) {
    Buffer& buffer = arena_->buffers[i];
    core::Spend(bookkeeping::kDrainRecord);
    if (buffer.state == TBufState::FREE) {
      BlockEventIds().Await(buffer);
    } else if (buffer.in_queue) {
      core::Report(isa::Severity::kWarning,
                   {FaultKind::kQueue,
                    buffer.state == TBufState::ENQUE ? "a tensor was enqueued and never dequeued"
                                                     : "a tensor was allocated and never freed",
                    "end each AllocTensor with a FreeTensor", buffer.site, "allocated here"});
    }
  }
  arena_->used_buffers = 0;
  for (Space& space : arena_->spaces) space.Rewind(space.begin());
}

Buffer* CustomPool::Record(uint32_t index) {
  arena_->RequireRecords(index + 1);
  return &arena_->buffers[index];
}

uint32_t& CustomPool::used_buffers() { return arena_->used_buffers; }

uint32_t CustomPool::next_address() const { return arena_->SpaceFor(position_).next(); }

void CustomPool::MoveTo(uint32_t address) {
  Space& space = arena_->SpaceFor(position_);
  if (address <= space.next()) return space.Rewind(address);
  space.Take({HolderKind::kPool, position_, 1, address - space.next()});
}

Space& CurrentSpace(Memory memory) { return Block().Current(memory); }

void TakeStaticSpace(const void* allocator, TPosition position, uint32_t address, uint64_t bytes) {
  BlockMemory& block = Block();
  const auto memory = isa::Index(MemoryOf(position));
  if (address == 0) {
    const void* other = std::exchange(block.allocators[memory], allocator);
    if (other != nullptr && other != allocator) {
      core::Report(
          isa::Severity::kError,
          {FaultKind::kState, "a second LocalMemAllocator hands out the same memory as the first",
           "use one for each memory, and pass it by reference"});
    }
    WarnOfMixedOwners(position);
  }
  Space& space = block.static_spaces[memory];
  if (address != space.next()) space.Rewind(address);  // Another allocator starts over.
  space.Take({HolderKind::kTensor, position, 1, bytes});
}

void EndAllocator(const void* allocator) {
  if (core::InKernel()) std::ranges::replace(Block().allocators, allocator, nullptr);
}

AscendC::TBuffAddr StackSpace(TPosition position) {
  const uint32_t end = AscendC::GetRuntimeUBSize() - core::Target().has().library.ub_message_bytes;
  CheckOtherPipes(Block().live_pipe, Memory::kUb);
  const uint32_t begin = Block().UbTaken();
  if (begin >= end) {
    Stop(FaultKind::kCapacity, "leave some of UB free, or pass the call a temporary buffer",
         "PopStackBuffer: the buffers take {} B of UB and leave no room", begin);
  }
  return {end - begin, begin, nullptr, static_cast<uint8_t>(position)};
}

AscendC::TBuffAddr PopStackSpace(TPosition position) {
  AscendC::TBuffAddr space = StackSpace(position);
  BlockMemory& block = Block();
  auto& records = block.stack_buffers;
  Buffer& earlier = records[block.pops % records.size()];
  earlier.state = TBufState::FREE;
  earlier.site = core::CurrentSite();
  Buffer& record = records[++block.pops % records.size()];
  record = NewBuffer(false, space.bufferAddr, space.dataLen);
  space.bufferHandle = HandleOf(&record);
  return space;
}

isa::Operand ApiScratch() {
  const uint32_t begin =
      core::Target().memory_bytes[isa::Index(Memory::kUb)] - AscendC::TMP_UB_SIZE;
  if (Block().UbTaken() > begin) {
    core::Report(isa::Severity::kWarning, {FaultKind::kCapacity,
                                           "this call keeps temporary data in the last 8 KiB of "
                                           "UB, and the kernel's buffers reach there",
                                           "keep the buffers out of the last 8 KiB"});
  }
  return {.address = begin, .extent = AscendC::TMP_UB_SIZE, .memory = Memory::kUb};
}

}  // namespace aicsim::ascendc

namespace AscendC {

using namespace aicsim;
using namespace aicsim::ascendc;

TPipe& TPipe::operator=(const TPipe& other) {
  if (arena_ == other.arena_) return *this;
  if (Block().live_pipe == arena_) Block().live_pipe = other.arena_;
  if (!is_copy_) arena_->lent = false;
  arena_ = other.arena_;
  is_copy_ = true;
  live_ = false;
  return *this;
}

TPipe::~TPipe() {
  if (live_) Destroy();
  if (Block().pipe == this) Block().pipe = nullptr;
}

void TPipe::Init() {
  BlockMemory& block = Block();
  if (block.live_pipe != nullptr && block.live_pipe != arena_) {
    core::Report(
        isa::Severity::kWarning,
        {FaultKind::kState, "a second TPipe starts over with the memory and event ids of the first",
         kOnePipeHint, block.live_pipe->site, "the first"});
  } else if (live_) {
    core::Report(isa::Severity::kWarning,
                 {FaultKind::kState, "Init: this TPipe is live, and forgets its buffers",
                  "the constructor calls Init; call it again only after Destroy"});
  }
  if (!std::exchange(block.had_pipe, true)) core::Spend(bookkeeping::kFirstPipe);
  core::Spend(bookkeeping::kInitPipe);
  arena_->site = core::CurrentSite();
  block.pipe = this;
  block.live_pipe = arena_;
  arena_->has_memory = true;
  arena_->pool_memory = Memory::kGm;
  arena_->spaces = WholeMemories();
  for (Space& space : arena_->spaces) SkipStaticArrays(space);
  arena_->used_buffers = 0;
  BlockEventIds() = EventIds();
  for (int i = 0; i < kMatmulFlags && HoldsMatmulFlags(); ++i) {
    SetFlag<HardEvent::M_MTE1>(AllocEventID<HardEvent::M_MTE1>());
  }
  live_ = true;
}

void TPipe::Reset() {
  Drain();
  InitSocState();
  core::Spend(bookkeeping::kInitPipe);
  BlockEventIds() = EventIds();
  for (int i = 0; i < kMatmulFlags && live_ && HoldsMatmulFlags(); ++i) {
    AllocEventID<HardEvent::M_MTE1>();
  }
}

void TPipe::DestroyWithoutPipeAll() {
  Drain();
  for (int id = 0; id < kMatmulFlags && HoldsMatmulFlags(); ++id) {
    WaitFlag<HardEvent::M_MTE1>(id);
    ReleaseEventID<HardEvent::M_MTE1>(static_cast<TEventID>(id));
  }
  Block().live_pipe = nullptr;
  live_ = false;
}

void TPipe::Destroy() {
  DestroyWithoutPipeAll();
  core::BarrierAll();
}

}  // namespace AscendC

AscendC::TPipe* GetTPipePtr() { return aicsim::ascendc::Block().pipe; }
