#include "sim/io/bottleneck.h"

#include "sim/explain/explanation.h"

namespace aicsim::sim {

Bottleneck FindBottleneck(const LaunchMetrics& metrics, const explain::Explanation* explanation) {
  if (explanation == nullptr || explanation->critical_units.empty())
    return {metrics.busiest, metrics.busiest_share};
  const explain::Share& longest = explanation->critical_units.front();
  return {longest.name, longest.cycles / explanation->cycles, true};
}

}  // namespace aicsim::sim
