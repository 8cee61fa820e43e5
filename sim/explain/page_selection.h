// Fits a launch's timeline to what a browser draws smoothly.
#pragma once

#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::explain {

// Narrows `wanted` to about `most` slices: to fewer cores, `first_group` kept longest, and if one
// is still too many, to the start of its time, or after a fault to the end.
timeline::Selection FitSelection(const timeline::Recording& recording,
                                 const timeline::Launch& launch, const timeline::Selection& wanted,
                                 int first_group, uint64_t most);

}  // namespace aicsim::explain
