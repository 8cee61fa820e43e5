// Splits each pipe's time into work and the things that it waited for.
#pragma once

#include <vector>

#include "sim/explain/explanation.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

std::vector<PipeTime> SplitPipeTimes(const Recording& recording, const Launch& launch,
                                     const Totals& totals);

}  // namespace aicsim::explain
