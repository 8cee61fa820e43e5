// Temporary data that the vendor's calls leave in UB. Kernels do not include this.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

// The first `bytes` of the API's scratch space. `what` is a literal, as core::Clobber takes it.
void UseApiScratch(uint32_t bytes, const char* what);

// Reports a work tensor of fewer than `bytes`. The chip's call would run on into what follows it,
// so the operand that this returns has no end.
isa::Operand RequireWork(const char* call, Tensor work, uint64_t bytes);

}  // namespace aicsim::ascendc::vector
