// report.html: the page in share/aicsim/report, with its scripts and the run's data inside it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "models/diagnosis/finding.h"
#include "sim/explain/explanation.h"
#include "sim/profile/profile.h"
#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::explain {

inline constexpr uint64_t kPageSlices = 600'000;

struct PageInput {
  const timeline::Recording& recording;
  const std::vector<sim::LaunchProfile>& profiles;
  const timeline::Selection& selection;
  const std::vector<models::Finding>& findings;
  std::function<std::string(const std::vector<size_t>& launches)> summary_json;
  std::function<const Explanation*(size_t launch)> explanation;
};

// Returns what the page's timelines hold where that is less than the selection, else nothing.
std::string WritePage(const PageInput& input, const std::filesystem::path& path);

}  // namespace aicsim::explain
