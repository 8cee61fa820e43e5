// Finds the loops in a record that has them unrolled.
#pragma once

#include <vector>

#include "isa/reg/program.h"

namespace aicsim::models::vf {

// A place is a call, numbered in order of first appearance, so a loop's body is a range of them.
struct Loop {
  uint16_t first = 0;
  uint16_t last = 0;
  uint64_t entries = 0;
  uint64_t turns = 0;  // In all entries.

  bool Holds(uint16_t place) const { return first <= place && place <= last; }
};

struct Loops {
  explicit Loops(const isa::reg::Program& program);

  std::vector<uint16_t> place_of_call;
  std::vector<uint16_t> call_of_place;
  std::vector<Loop> loops;     // Those that turn at least twice. Inner ones come first.
  std::vector<uint8_t> flags;  // By step: Instruction::kStartsLoop or kStartsTurn.
};

}  // namespace aicsim::models::vf
