// Sets blocks of L1, L0A or L0B to one value.
#pragma once

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// A block is 32 bytes in L1 and one fractal in L0A and L0B.
struct Fill {
  Operand dst;
  ElementType type = ElementType::kF16;
  uint32_t value = 0;
  uint32_t repeats = 0;
  uint32_t blocks = 0;
  uint32_t gap = 0;
  const char* name = "Fill";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
