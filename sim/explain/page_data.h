// The figures that the page draws and summary.json lacks, as JSON objects.
#pragma once

#include <string>

#include "models/diagnosis/finding.h"
#include "sim/profile/profile.h"
#include "sim/timeline/recording.h"

namespace aicsim::explain {

// The chip, the operations, and the text of their and the findings' source files.
std::string RunData(const timeline::Recording& recording,
                    const std::vector<models::Finding>& findings);

// Cores, roofline and buffers.
std::string LaunchData(const models::Platform& platform, const timeline::Launch& launch,
                       const sim::LaunchProfile& profile);

}  // namespace aicsim::explain
