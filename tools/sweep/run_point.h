// Runs one point, for sweep and tune, here or on a worker.
#pragma once

#include "tools/sweep/point.h"

namespace aicsim::sweep {

// The process must hold no Session. Bad input and faults are results, not exceptions.
Result RunPoint(const Point& point);

}  // namespace aicsim::sweep
