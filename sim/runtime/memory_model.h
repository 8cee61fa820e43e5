// Puts another model of main memory into a compiled program, whose own code stays as it is.
#pragma once

#include "models/chip.h"

namespace aicsim::sim {

// Define one at namespace scope, in any source of the program. Each device calls `bind` once.
struct MemoryModel {
  explicit MemoryModel(models::MemoryBinder bind);
};

}  // namespace aicsim::sim
