// A sweep's results as a table, and as a plot.
#pragma once

#include <string>

#include "tools/sweep/results.h"

namespace aicsim::sweep {

// One row per point, in the plan's order. Where axes compete, with its rank and command.
std::string Csv(const Plan& plan, const Results& results);

// The plan's metric over its axis, with one line per combination of the other axes.
std::string Svg(const Plan& plan, const Results& results);

}  // namespace aicsim::sweep
