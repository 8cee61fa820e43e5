// The scalar work of the vendor's API, counted from what its implementation reads, tests and
// writes. Handing flags and instructions to the pipes comes on top.
#pragma once

#include "models/timing/scalar_operations.h"

namespace aicsim::ascendc::bookkeeping {

using models::ScalarOperations;

// Clears the tables of event ids and of memories, which lie on the stack.
inline constexpr ScalarOperations kInitPipe{.ordinary = 12, .accesses = 32};
// No line of the stack is in the data cache when a block starts. The unit waits for the tables,
// which it reads at once, but not for the buffers' records, which it only writes at first.
inline constexpr ScalarOperations kFirstPipe{.misses = 2};

// A call of InitBuffer or InitBufPool, and the record of each buffer.
inline constexpr ScalarOperations kInitBuffer{.ordinary = 8, .loads = 1, .accesses = 5};
inline constexpr ScalarOperations kInitRecord{.ordinary = 4, .accesses = 5};
// Whether a buffer has a flag to wait for, at Destroy, Reset or FreeAllEvent.
inline constexpr ScalarOperations kDrainRecord{.ordinary = 4, .branches = 3, .loads = 1};

inline constexpr ScalarOperations kAllocTensor{
    .ordinary = 8, .branches = 2, .loads = 2, .accesses = 5};
inline constexpr ScalarOperations kEnQue{.ordinary = 2, .accesses = 2};
inline constexpr ScalarOperations kDeQue{.ordinary = 2, .branches = 1, .loads = 1, .accesses = 3};
inline constexpr ScalarOperations kFreeTensor{.ordinary = 2, .accesses = 2};
// Follows the global pointer to TPipe's table, and sets or clears the id's bit there.
inline constexpr ScalarOperations kTakeOrReleaseId{.ordinary = 3, .loads = 2, .accesses = 1};
inline constexpr ScalarOperations kFetchId{.ordinary = 1, .loads = 1};

// A register-based unit runs each vector call as a function, whose parameters the scalar unit
// packs.
inline constexpr ScalarOperations kVectorFunction{.ordinary = 14};

}  // namespace aicsim::ascendc::bookkeeping
