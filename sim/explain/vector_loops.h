// What bounds the loops of a launch's vector functions, and what would help.
#pragma once

#include "sim/explain/explanation.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

std::vector<VectorLoop> SumVectorLoops(const Recording& recording, const Totals& totals);

}  // namespace aicsim::explain
