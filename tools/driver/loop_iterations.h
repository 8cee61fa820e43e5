// Gives address registers the counters of the hardware loops, which no argument names.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// Replaces each call of aicsim_loop_iteration. Vector functions must have their scopes by now, and
// loops must be as they were written.
void CountLoopIterations(Part& part);

}  // namespace aicsim::driver
