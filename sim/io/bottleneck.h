// The one name that every output gives to what bounds a launch.
#pragma once

#include <string>

#include "sim/profile/launch_metrics.h"

namespace aicsim::explain {
struct Explanation;
}

namespace aicsim::sim {

struct Bottleneck {
  std::string unit;  // A pipe, "launch" or "sync". Empty for a launch that faulted.
  double share = 0;  // Of the duration.
  // Else it is the busiest unit, which is only a guess: its work may overlap another's.
  bool by_critical_path = false;
};

// `explanation` is null for a launch that has none.
Bottleneck FindBottleneck(const LaunchMetrics& metrics, const explain::Explanation* explanation);

}  // namespace aicsim::sim
