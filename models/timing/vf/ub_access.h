// What a load or store of registers asks of UB's banks.
#pragma once

#include "isa/reg/program.h"
#include "models/platform/platform.h"
#include "models/timing/vf/instruction.h"

namespace aicsim::models::vf {

// Sets the banks, rows and flags, and lengthens the cycles of a form that needs more. The banks of
// a gather or scatter depend on data, and are left out.
void NoteAccess(const UbBanks& banks, const isa::reg::Step& step, Instruction& instruction);

}  // namespace aicsim::models::vf
