// The unit flag, as Mmad and Fixpipe take it.
#pragma once

#include <cstdint>

#include "isa/instruction.h"

namespace aicsim::isa {

// `mode` is the manual's unitFlag: 0, 2 or 3.
void DescribeUnitFlag(Description& description, uint8_t mode);

// Clears the flag of every block of L0C.
struct ResetUnitFlags {
  void Describe(Description& description) const;
  void Execute(const Memories&) const {}  // The flags belong to the model, not to a memory.
};

}  // namespace aicsim::isa
