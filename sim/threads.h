// How kernel code starts a block of SIMT threads, and what those threads call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/simt/shape.h"
#include "sim/uses.h"

struct AicsimThreadFunction;
namespace aicsim::models {
struct ThreadCall;
}

extern "C" {
// The driver compiles `entry` for threads, and puts what it knows of it in place of this call.
const AicsimThreadFunction* aicsim_thread_function(void (*entry)(const void* arguments));
}

namespace aicsim::core {

void IssueThreads(models::ThreadCall&& call);
bool InThread();

// The rest is valid only inside a thread. Those that reach memory must be inlined into the user's
// code, as each call is one site.
void ThreadBarrier();
void ThreadFence(bool for_other_blocks);

struct WarpValues {
  uint32_t lanes;          // The active ones.
  const uint64_t* values;  // By lane, and valid until the thread's next meeting.
};
// Waits for the lanes of the warp that come to the same place. A function of the library that calls
// this must have the same mark.
AICSIM_USES(warp) WarpValues MeetWarp(uint64_t value);

// Waits for all `size` threads of a tile of whole warps. Their values by rank, valid as long.
const uint64_t* MeetTile(uint32_t size, uint64_t value);

// An atomic update is a Begin, which gives the old value, and an End with nothing between that
// waits.
uint64_t BeginAtomic(const volatile void* address, uint32_t bytes, isa::simt::Use use);
void EndAtomic(uint64_t value);
// Past the data cache.
void LoadUncached(const volatile void* address, uint32_t bytes, void* value);

}  // namespace aicsim::core
