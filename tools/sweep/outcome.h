// The result that a run's summary gives.
#pragma once

#include <string>

#include "sim/runtime/session.h"
#include "tools/sweep/point.h"

namespace aicsim::sweep {

const char* StatusOf(sim::ExitStatus status);

// The message stays empty where the summary does not know the cause. A run without a launch is
// "wrong", or it would be the fastest.
Result ResultOf(const Point& point, sim::ExitStatus status, const std::string& summary_json);

}  // namespace aicsim::sweep
