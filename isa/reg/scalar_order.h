// A scalar load or store inside a vector function needs a LocalMemBar against its other accesses.
#pragma once

#include "isa/reg/function_footprint.h"
#include "isa/reg/invocation.h"

namespace aicsim::isa::reg {

// Judges either the steps whose bytes data choose, or the others. A load is judged only against the
// steps before it.
void CheckScalarOrder(const Plan& plan, const FunctionFootprint& footprint,
                      std::span<const ScalarAccess> accesses, bool of_steered_steps,
                      std::vector<Problem>& problems);

}  // namespace aicsim::isa::reg
