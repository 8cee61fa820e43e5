// The stable order of keys of any type. On 3510 a library routine finds it, a byte at a time.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"

namespace aicsim::isa::vector {

// Zeros of both signs are equal, and a NaN lies past the infinity of its sign.
struct Ranking {
  const char* name = "Sort";
  ElementType type = ElementType::kF32;
  bool descends = false;
  uint32_t count = 0;
  Operand order;  // Gets the keys' numbers, as 32-bit integers.
  Operand keys;

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
