// Where to put the flag or barrier that orders two accesses of one core.
#pragma once

#include <string>

#include "sim/checker/visit.h"

namespace aicsim::sim {

// `first` comes first in program order.
std::string OrderingHint(const Visitor& first, const Visitor& second);

}  // namespace aicsim::sim
