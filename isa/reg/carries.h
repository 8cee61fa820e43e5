// The rules of the registers that carry a partial block between unaligned accesses.
#pragma once

#include "isa/reg/plan.h"

namespace aicsim::isa::reg {

// Of a store whose register ends with these bytes of UB in it.
Problem NeverFlushed(const Call& call, ByteRange held);

// Calls for more of these registers than the chip has. The compiler cannot spill them.
void CheckCarryCount(const Program& program, std::vector<Problem>& problems);

// For a function that goes on: the problem that each result will be, if no later step takes it.
std::vector<std::pair<Result, Problem>> UnflushedCarries(const Plan& plan);

}  // namespace aicsim::isa::reg
