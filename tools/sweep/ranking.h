// The order of the points within each problem.
#pragma once

#include <string>
#include <vector>

#include "tools/sweep/results.h"

namespace aicsim::sweep {

struct Ranking {
  std::string problem;         // Its label, which is empty where there is only one.
  std::vector<size_t> points;  // Those that are "ok", fastest first. Ties keep the grid's order.
};

std::vector<Ranking> Rank(const Plan& plan, const Results& results);

// Of a point that has metrics.
inline double Microseconds(const Result& result) { return result.metrics.front().value_or(0); }

}  // namespace aicsim::sweep
