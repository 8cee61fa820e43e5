// Chooses the launches that a page shows. In a long run, one stands for all its repeats.
#pragma once

#include <string>
#include <vector>

#include "models/diagnosis/finding.h"
#include "sim/profile/profile.h"
#include "sim/timeline/selection.h"

namespace aicsim::explain {

inline constexpr size_t kPageLaunches = 50;

struct LaunchGroup {
  size_t launch = 0;  // The one that is shown: the longest.
  size_t count = 0;
  models::Cycles total = 0;
  models::Cycles shortest = 0;
  bool has_finding = false;  // It then stands alone.
};

struct PageLaunches {
  std::vector<LaunchGroup> groups;  // At most kPageLaunches.
  std::string limit;                // What they hold, where that is not all of the selection.
};

PageLaunches ChooseLaunches(const std::vector<sim::LaunchProfile>& launches,
                            const std::vector<models::Finding>& findings,
                            const timeline::Selection& selection);

}  // namespace aicsim::explain
