// The one read that no description names: the bits of a Select whose address a register holds.
#pragma once

#include <optional>

#include "isa/footprint.h"
#include "isa/instruction.h"

namespace aicsim::isa::vector {

// Empty for any other instruction, and for an address outside the UB.
std::optional<Access> IndirectMaskOf(const InstructionType&, const void* instruction,
                                     const Memories&);

}  // namespace aicsim::isa::vector
