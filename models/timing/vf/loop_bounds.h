// Shares a function's cycles among its loops, and finds what bounds each.
#pragma once

#include "models/timing/vf/function_time.h"
#include "models/timing/vf/loops.h"
#include "models/timing/vf/schedule.h"

namespace aicsim::models::vf {

// What the accesses alone would take.
Cycles UbCycles(const RegisterTiming& timing, std::span<const Instruction> instructions);

// `without_banks` is the schedule in which no accesses meet.
std::vector<LoopTime> FindBounds(const RegisterTiming& timing, const isa::reg::Program& program,
                                 const Loops& loops, std::span<const Instruction> instructions,
                                 const Schedule& schedule, const Schedule& without_banks);

}  // namespace aicsim::models::vf
