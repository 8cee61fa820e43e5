// Runs a compiled kernel as the scalar unit of a core.
#pragma once

#include "kernels/asctile/kernel.h"

namespace aicsim::asctile {

// One block's share on the running core.
void Interpret(const CompiledKernel& kernel, const std::vector<uint64_t>& arguments);

}  // namespace aicsim::asctile
