// The chain of events that decided a launch's time, walked back from its end.
#pragma once

#include <vector>

#include "sim/explain/totals.h"

namespace aicsim::explain {

// Fills the `critical` fields of `totals`, which then sum to the launch's duration. Returns, by
// event id, whether the event is on the path.
std::vector<bool> WalkCriticalPath(const Recording& recording, const Launch& launch,
                                   Totals& totals);

}  // namespace aicsim::explain
