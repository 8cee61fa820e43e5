// A sweep's results as a table, and as a plot.
#pragma once

#include <string>

#include "tools/sweep/results.h"

namespace aicsim::sweep {

// One row per point, in the plan's order.
std::string Csv(const Plan& plan, const Results& results);

// The plan's metric over its axis, with one line per combination of the other axes.
std::string Svg(const Plan& plan, const Results& results);

// Such as "m=512 dtype=f16": the point's values on the axes that vary, but for `skipped_axis`.
std::string Label(const Plan& plan, size_t index, size_t skipped_axis = SIZE_MAX);

}  // namespace aicsim::sweep
