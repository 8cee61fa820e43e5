// What the tuner prints for a grid.
#pragma once

#include "tools/sweep/results.h"

namespace aicsim::tune {

// For each problem, the best `keep` and the command of the winner. Returns whether all have one.
bool PrintWinners(const sweep::Plan& plan, const sweep::Results& results, size_t keep);

}  // namespace aicsim::tune
