// Keeps nested `#pragma unroll` from multiplying a kernel's code.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// A loop that holds another such loop is left to the optimiser's own judgement.
void UnrollOnlyInnermostOnRequest(Part& part);

}  // namespace aicsim::driver
