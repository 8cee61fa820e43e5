// Runs instructions through the pipeline, and leaps over the turns that only repeat.
#pragma once

#include <span>
#include <vector>

#include "models/timing/vf/instruction.h"

namespace aicsim::models::vf {

struct ScheduleOptions {
  bool banks = true;
  bool leaps = true;  // They change no result.
};

struct Schedule {
  // By instruction: when it and all before it have finished, counted from the first dispatch.
  std::vector<int64_t> retired;
  int64_t simulated_cycles = 0;
  bool met_in_banks = false;

  int64_t cycles() const { return retired.empty() ? 0 : retired.back(); }
};

Schedule Run(const RegisterTiming& timing, std::span<const Instruction> instructions,
             ScheduleOptions options = {});

}  // namespace aicsim::models::vf
