// Does to a recorded vector function what the vendor's compiler would.
#pragma once

#include "models/platform/platform.h"
#include "models/timing/vf/instruction.h"
#include "models/timing/vf/loops.h"

namespace aicsim::models::vf {

std::vector<Instruction> Lower(const Platform& platform, const isa::reg::Program& program,
                               const Loops& loops);

}  // namespace aicsim::models::vf
