// The figures that the page draws and summary.json lacks, as JSON objects.
#pragma once

#include <string>

#include "sim/profile/profile.h"
#include "sim/timeline/recording.h"

namespace aicsim::explain {

// The chip, the operations, and the text of their source files.
std::string RunData(const timeline::Recording& recording);

// Cores, roofline and buffers.
std::string LaunchData(const models::Platform& platform, const timeline::Launch& launch,
                       const sim::LaunchProfile& profile);

}  // namespace aicsim::explain
