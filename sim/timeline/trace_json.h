// trace.json, in the Chrome trace format that Perfetto opens: a process per core, a lane per pipe.
#pragma once

#include <filesystem>

#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"
#include "sim/timeline/text_stream.h"

namespace aicsim::timeline {

struct SliceCount {
  uint64_t shown = 0;
  uint64_t left_out = 0;
};

SliceCount WriteTraceJson(const Recording& recording, const Selection& selection,
                          const std::filesystem::path& path);

// Viewers keep whole nanoseconds. Rounding both ends of a bar, and not its length, keeps
// neighbours from overlapping.
inline uint64_t Nanoseconds(const models::Platform& platform, Cycles cycles) {
  return __builtin_llround(1000 * platform.Microseconds(std::max(cycles, 0.0)));
}

// The fields "ts" and "dur", each after a comma.
void WriteSpan(TextStream& out, const models::Platform& platform, Cycles begin, Cycles end);

}  // namespace aicsim::timeline
