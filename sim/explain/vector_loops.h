// What bounds the loops of a launch's vector functions, and what would help.
#pragma once

#include "models/timing/vf/function_time.h"
#include "sim/explain/explanation.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

std::string LoopAdvice(const models::vf::LoopTime& loop);

std::vector<VectorLoop> SumVectorLoops(const Recording& recording, const Totals& totals);

}  // namespace aicsim::explain
