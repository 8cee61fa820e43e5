#include "sim/threads.h"

#include <algorithm>
#include <cstring>

#include "models/core/scalar.h"
#include "models/core/vector.h"
#include "models/simt/fibre.h"
#include "models/simt/thread_block.h"
#include "sim/core_api.h"
#include "sim/runtime/process_endings.h"

namespace aicsim::core {
namespace {

using isa::FaultKind;
using isa::simt::Use;
using models::ThreadBlock;

ThreadBlock& Running() {
  ThreadBlock* block = ThreadBlock::Running();
  if (block == nullptr) [[unlikely]] {
    Fail({FaultKind::kState, "a function for SIMT threads was called outside one",
          "call it from a __simt_vf__ function that asc_vf_call starts"});
  }
  return *block;
}

struct OpenAtomic {
  void* place;
  uint32_t bytes;
  uint64_t old;
};
constinit OpenAtomic open_atomic{};

}  // namespace

void IssueThreads(models::ThreadCall&& call) {
  models::Pipe* pipe = models::Scalar::Running()->interlock->pipe(isa::Pipe::kVector);
  static_cast<models::Vector*>(pipe)->simt().Enqueue(std::move(call));
  Issue(models::RunThreads(), Route::kPointer);
}

bool InThread() { return ThreadBlock::Running() != nullptr; }

void ThreadBarrier() { Running().Barrier(); }

void ThreadFence(bool for_other_blocks) { Running().Fence(for_other_blocks); }

WarpValues MeetWarp(uint64_t value) {
  const ThreadBlock::Meeting& meeting = Running().Meet(value);
  return {meeting.lanes, meeting.values.data()};
}

const uint64_t* MeetTile(uint32_t size, uint64_t value) { return Running().MeetTile(size, value); }

uint64_t BeginAtomic(const volatile void* address, uint32_t bytes, Use use) {
  const auto pointer = reinterpret_cast<uintptr_t>(address);
  ThreadBlock& block = Running();
  open_atomic = {block.Access(pointer, bytes, use), bytes, 0};
  if ((pointer & (bytes - 1)) != 0)
    block.Fail(FaultKind::kMisaligned, "an atomic's address is no multiple of its size");
  if (!models::Fibre::StacksAround(pointer).empty())
    block.Fail(FaultKind::kParameter, "an atomic is on a local variable, but needs UB or GM");
  const bool in_ub =
      pointer < isa::kOffsetLimit || isa::OperandAt(pointer).memory == isa::Memory::kUb;
  if (bytes == sizeof(uint64_t) && in_ub)
    block.Fail(FaultKind::kParameter, "a 64-bit atomic is in UB, but only GM has those");
  std::memcpy(&open_atomic.old, open_atomic.place, bytes);
  return open_atomic.old;
}

void EndAtomic(uint64_t value) {
  std::memcpy(open_atomic.place, &value, open_atomic.bytes);
  aicsim_thread.site->functions = 0;  // The Begin has counted it.
  if (value == open_atomic.old) Running().Poll(value);
}

void LoadUncached(const volatile void* address, uint32_t bytes, void* value) {
  ThreadBlock& block = Running();
  std::memcpy(value, block.Access(reinterpret_cast<uintptr_t>(address), bytes, Use::kUncachedRead),
              bytes);
  uint64_t word = 0;
  std::memcpy(&word, value, std::min<size_t>(bytes, sizeof(word)));
  if (block.Poll(word) || aicsim_thread.site->awaits) aicsim_thread.site->use = Use::kPoll;
}

}  // namespace aicsim::core

using aicsim::core::Running;

const AicsimThreadFunction* aicsim_thread_function(void (* /*entry*/)(const void*)) {
  aicsim::core::Fail({aicsim::isa::FaultKind::kUnsupported,
                      "a SIMT function must be compiled by aicsim cc, for a vector core"});
}

uint64_t aicsim_thread_reach(AicsimThreadSite* site, uint64_t address) {
  return Running().Reach(*site, address);
}

void aicsim_thread_yield() {
  aicsim::sim::EndIfInterrupted();
  Running().Yield();
}

void aicsim_thread_lockstep() { Running().Lockstep(); }

void aicsim_thread_polled(uint64_t value) { Running().Poll(value); }

uint64_t aicsim_thread_array(const void* key) {
  for (const auto& [known, address] : Running().memory().call.arrays) {
    if (known == key) return address;
  }
  Running().Fail(aicsim::isa::FaultKind::kUnsupported,
                 "aicsim does not support an array in UB that a thread's function in another file "
                 "declares");
}

void aicsim_warp_pass(AicsimThreadSite* site) { Running().whole_warp().Pass(*site); }

const void* aicsim_warp_load(AicsimThreadSite* site) { return Running().whole_warp().Load(*site); }

void aicsim_warp_store(AicsimThreadSite* site) { Running().whole_warp().Store(*site); }

void aicsim_warp_divide(uint32_t lanes_with_zero, const AicsimSourceLine* line) {
  aicsim::models::ForEachLane(lanes_with_zero, [&](uint32_t /*lane*/) {
    if (line != nullptr) aicsim_thread.frame.at = line;
    aicsim_zero_divisor();
  });
}

void aicsim_warp_end_trip(const AicsimSourceLine* line) {
  if (!Running().IsTurnOver()) return;
  if (line != nullptr) aicsim_thread.frame.at = line;
  aicsim::sim::EndIfInterrupted();
  Running().YieldTogether();
}
