// Sums, maxima and minima over the pairs, blocks or repeats of a stream.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"
#include "isa/vector/functions.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

// Whether a later value replaces the extreme so far. The first NaN wins.
bool Beats(Reduction, float value, float best);

// Sums are pairwise trees. The maximum or minimum of all repeats also goes to kExtreme.
struct Reduce {
  const char* name = "";
  ElementType type = ElementType::kF16;
  Reduction reduction = Reduction::kSum;
  Group group = Group::kRepeat;
  ExtremeOrder order = ExtremeOrder::kValue;
  bool saturate = false;
  Repeats repeats;
  Operand dst;                     // kAccumulator takes the sum of the repeats' sums, in order.
  uint32_t dst_repeat_stride = 1;  // In results of one repeat.
  Stream src;
  bool is_running = false;  // Takes the time of a loop that keeps the extreme so far.

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
