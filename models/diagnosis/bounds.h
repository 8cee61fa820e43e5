// Keeps each access inside its memory, its allocation and its tensor.
#pragma once

#include "isa/description.h"
#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"

namespace aicsim::models {

// Adds a finding for an overrun that the run can go on from; throws KernelFault for any other.
void CheckBounds(const isa::Description& instruction, const GlobalMemory& gm, CoreId core,
                 SiteId site, Findings& findings);

}  // namespace aicsim::models
