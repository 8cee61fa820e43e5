// What following undefined bits through one step has to tell the checker.
#pragma once

#include "isa/reg/compute.h"
#include "isa/reg/known_masks.h"
#include "isa/shadow.h"

namespace aicsim::isa::reg {

// For one register. It marks what is undefined for any data, and asks the shadow for values if they
// could add to that. A ragged tile seldom needs them, so its answer can be used again.
void FollowWithoutData(const Step& step, const KnownMasks& masks, const Operands& bits,
                       const Operands& values, const Shadow& shadow);

// Whether one element goes into results that also stand for others.
constexpr bool Mixes(Opcode opcode) {
  using enum Opcode;
  return IsAnyOf(opcode, kReduce, kReduceBlocks, kReducePairs, kHistogram);
}
// Once such a step has been followed.
void NoteMixing(const Call& call, const Operands& bits, const Shadow& shadow);

// Whether both sources of the step were loaded from the same bytes. Libraries clear a buffer by
// subtracting it from itself.
bool HasTwinSources(const Program& program, const Step& step);

}  // namespace aicsim::isa::reg
