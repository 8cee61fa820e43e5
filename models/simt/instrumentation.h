// What the compile driver adds to the code of SIMT threads, and a ThreadBlock reads.
#pragma once

#include <cstdint>

#include "isa/simt/shape.h"
#include "models/core/instrumentation.h"

extern "C" {

// One load, store or call of the library, or a run of operations that has none of these.
struct AicsimThreadSite {
  // An address with `address - begin < span` is in bounds, and the host has it `shift` further on.
  // For any other, the code calls aicsim_thread_reach.
  uint64_t begin;
  uint64_t span;
  uint64_t shift;
  const AicsimSourceLine* line;
  uint32_t number;  // The running block's, from 1, once it has met the site.
  uint32_t bytes;
  // What the thread has computed since the site before.
  uint16_t operations;
  uint16_t divisions;
  uint16_t functions;  // Of the maths library.
  aicsim::isa::simt::Use use;
  uint8_t piece_bytes;  // What one instruction moves of it, which its alignment decides.
  bool may_be_offset;   // A small address is one in UB, and no null pointer.
  bool follows_load;    // It is a load that can travel together with the one before.
  bool is_copy;         // It is a load whose bytes are only stored again.
  bool awaits;          // A loop comes back to it until it gives another value.
};

// A thread logs each site that it passes.
struct AicsimThreadStep {
  AicsimThreadSite* site;
  uint64_t address;  // The host's, with kAicsimThreadChanged for a store of other bytes.
};
inline constexpr uint64_t kAicsimThreadChanged = uint64_t{1} << 63;

// Where a thread stands in one function, at a call that leads to a warp function: for each loop
// around the call its place and its trip, and then the call's place. The lanes of a warp run
// together where these are equal, and else the least go first.
struct AicsimThreadPosition {
  const AicsimThreadPosition* caller;
  uint64_t count;  // Of the uint32_t that follow.
};

struct AicsimThread {
  AicsimThreadStep* next_step;
  // Loops and functions call aicsim_thread_yield once the log or the stack passes these.
  const AicsimThreadStep* last_step;
  uintptr_t stack_end;
  const AicsimThreadPosition* position;
  AicsimThreadSite* site;  // Of the call that is under way.
  AicsimFrame frame;       // Its line is that call's.
};

extern AicsimThread aicsim_thread;

// The operands of a warp whose lanes run together.
struct alignas(64) AicsimWarp {
  using Row = unsigned char[aicsim::isa::simt::kWarpSize * sizeof(uint64_t)];
  static constexpr uint32_t kSavedRows = 64;

  uint32_t indices[4][aicsim::isa::simt::kWarpSize];  // x, y, z, and the number in the block.
  uint64_t addresses[aicsim::isa::simt::kWarpSize];
  Row values;
  // Where the lanes have parted, from 1, and the values with which each goes on.
  Row saved[kSavedRows];
  uint32_t exit;
};

extern AicsimWarp aicsim_warp;

struct AicsimThreadArray {
  const void* key;
  uint64_t bytes;  // kAicsimDynamicBytes for the array whose size the launch gives.
  uint64_t alignment;
};
inline constexpr uint64_t kAicsimDynamicBytes = UINT64_MAX;

struct AicsimThreadFunction {
  void (*entry)(const void* arguments);
  uint64_t launch_bounds;
  uint64_t array_count;
  const AicsimThreadArray* arrays;  // Those that it declares in UB.
  // Null, or it runs all lanes of a warp until they end or part. Then each runs `rest_entry`.
  void (*warp_entry)(const void* arguments);
  void (*rest_entry)(const void* arguments);
};

// Returns the host's address.
uint64_t aicsim_thread_reach(AicsimThreadSite* site, uint64_t address);
void aicsim_thread_yield();
// Before a volatile access, for which a warp's lanes wait for each other.
void aicsim_thread_lockstep();
// After a volatile load.
void aicsim_thread_polled(uint64_t value);
// Where in UB one of the function's arrays is.
uint64_t aicsim_thread_array(const void* key);

// These are for a warp whose lanes run together. A load returns where its values lie.
void aicsim_warp_pass(AicsimThreadSite* site);
const void* aicsim_warp_load(AicsimThreadSite* site);
void aicsim_warp_store(AicsimThreadSite* site);
void aicsim_warp_divide(uint32_t lanes_with_zero, const AicsimSourceLine* line);
void aicsim_warp_end_trip(const AicsimSourceLine* line);
}
