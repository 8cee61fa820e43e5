// What the compile driver adds to a kernel's code, and the scalar unit reads.
// Code built without the driver still runs; it has no source lines and free control code.
#pragma once

#include <cstddef>
#include <cstdint>

#include "models/timing/scalar_operations.h"

extern "C" {

// A constant for one place in the user's source. aicsim's own headers are left out of the chain.
struct AicsimSourceLine {
  const char* file;
  const char* function;
  uint32_t line;
  uint32_t column;
  const AicsimSourceLine* inlined_at;
};

// One per running function that was not inlined, on that function's stack.
struct AicsimFrame {
  const AicsimSourceLine* at;  // Null where the function is wholly aicsim's.
  const AicsimFrame* caller;
  mutable uint32_t caller_site = 0;  // Zero on entry. The scalar unit remembers the callers here.
};

// A core's own memory, as the driver lays it out: kernel arguments, statics and stack.
inline constexpr uint64_t kAicsimOwnLineBytes = 64;
inline constexpr uint64_t kAicsimOwnLines = 1024;

// All that compiled code keeps about the core that it runs on.
struct AicsimCore {
  // The innermost frame. A function reads it on entry, and keeps it and its own `at` current before
  // each call and each access to memory that may trap or be device memory.
  const AicsimFrame* frame = nullptr;
  // Machine operations that the user's own code has run since the scalar unit last took the count.
  aicsim::models::ScalarOperations operations = {};
  uint64_t tiling_key = 0;  // Of the launch.
  // The lines of its own memory that this block has touched. The first touch counts as a miss.
  bool touched[kAicsimOwnLines] = {};
};

// The running core's, or the host's between kernels. A function reads it once, on entry.
extern AicsimCore* aicsim_core;

// Loops call aicsim_scalar_checkpoint once the branches pass this, so that a runaway one ends.
inline constexpr uint64_t kAicsimCheckpointBranches = 1 << 18;
void aicsim_scalar_checkpoint();

// Starts a kernel that uses any of its arguments, and fetches the first line of them.
void aicsim_load_arguments();

// Comes before an integer division or remainder whose divisor is zero.
void aicsim_zero_divisor();

// Each byte of a local variable that the kernel has not set.
inline constexpr uint8_t kAicsimUnsetByte = 0xaa;

// Stand in for loads, stores, memcpy and memset through a pointer for which isa::IsDevicePointer
// holds. Either side of a copy may be such a pointer, or both.
void aicsim_scalar_copy(void* dst, const void* src, size_t bytes);
void aicsim_scalar_fill(void* dst, int value, size_t bytes);
}
