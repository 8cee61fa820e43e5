// CTRL, whose bits are modes of several units.
#pragma once

#include <cstdint>

#include "isa/registers.h"

namespace aicsim::ascendc {

uint64_t ControlWord(const isa::Registers& registers);
// Stops the kernel if `word` changes a bit that has no meaning here.
void SetControlWord(isa::Registers& registers, uint64_t word);

}  // namespace aicsim::ascendc
