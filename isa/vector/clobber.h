// Bytes that the vendor's implementation of a call may overwrite, though aicsim's does not.
#pragma once

#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa::vector {

struct Clobber {
  static constexpr char kName[] = "the vendor's library";

  Operand at;
  uint32_t bytes = 0;
  const char* what = "";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
};

}  // namespace aicsim::isa::vector
