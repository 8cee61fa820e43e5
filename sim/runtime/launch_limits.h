// The most that a launch may ask for.
#pragma once

#include <algorithm>

#include "models/platform/platform.h"

namespace aicsim::sim {

inline constexpr uint32_t kMostBlocks = 65535;

// Static and dynamic UB together, in a kernel with SIMT threads.
inline int64_t MostUbBesideThreads(const models::Platform& platform) {
  return std::max<int64_t>(platform.memory_bytes[Index(isa::Memory::kUb)] -
                               platform.simt.reserved_bytes - platform.simt.least_cache_bytes,
                           0);
}

}  // namespace aicsim::sim
