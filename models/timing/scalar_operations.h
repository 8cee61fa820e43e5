// The scalar unit's machine operations, by what they cost.
// The compile driver counts those of a kernel's own code. A library states its own.
#pragma once

#include <cstdint>

namespace aicsim::models {

struct ScalarOperations {
  uint64_t ordinary = 0;  // Add, shift, compare, move.
  uint64_t multiplies = 0;
  uint64_t divides = 0;  // Also remainders and square roots.
  uint64_t floats = 0;
  uint64_t branches = 0;
  // These three are of the core's own memory in GM: its stack, statics and kernel arguments.
  uint64_t loads = 0;     // Whose values the unit waits for.
  uint64_t accesses = 0;  // Stores, and loads that travel with the one before.
  uint64_t misses = 0;    // Lines that the data cache fetches from L2.
};

}  // namespace aicsim::models
