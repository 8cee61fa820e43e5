// All that follows from a recorded program alone, before any data is seen.
#pragma once

#include "isa/reg/problem.h"
#include "isa/reg/schedule.h"

namespace aicsim::isa::reg {

struct Plan {
  // Throws CallFault. The function `goes_on` if a later program may use these results.
  Plan(const Program& recorded, const Target& target, bool goes_on);

  const Step& step(uint32_t index) const { return program.steps()[index]; }
  const Call& CallOf(uint32_t index) const { return program.CallOf(step(index)); }

  Program program;
  uint64_t ub_bytes;
  std::vector<Problem> problems;
  KnownMasks masks;
  UsedBytes used;
  Schedule schedule;
  // By step: whether data choose the bytes of UB that it touches.
  std::vector<bool> is_steered;
  bool any_is_steered = false;
  const Call* uses_unset = nullptr;  // The first to use a register that nothing has written.
};

}  // namespace aicsim::isa::reg
