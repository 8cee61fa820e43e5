// A waveform of pipe activity: for each pipe of each core, whether it works and on which line.
#pragma once

#include <filesystem>

#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::timeline {

void WriteVcd(const Recording& recording, const Selection& selection,
              const std::filesystem::path& path);

}  // namespace aicsim::timeline
