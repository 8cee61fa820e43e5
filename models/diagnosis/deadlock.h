// Says who waits for what, once nothing on the chip can move.
#pragma once

#include <optional>

#include "models/diagnosis/finding.h"

namespace aicsim::models {

class CrossCore;
class Interlock;

// Empty if none of the core's pipes is stuck.
std::optional<Finding> DiagnoseDeadlock(const Interlock& core, const CrossCore& cross_core);

}  // namespace aicsim::models
