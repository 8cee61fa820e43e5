// What one call of a vector function has of its own, beside the program that it shares with others.
#pragma once

#include <vector>

#include "isa/footprint.h"

namespace aicsim::isa::reg {

// A scalar load or store of UB inside the function.
struct ScalarAccess {
  ByteRange bytes;
  bool writes;
  uint32_t site;
  uint32_t next_step;
};

struct Invocation {
  // A step that TakesArgument holds a place in these, and not its scalar.
  std::vector<uint64_t> arguments;
  std::vector<ScalarAccess> scalar_accesses;
};

}  // namespace aicsim::isa::reg
