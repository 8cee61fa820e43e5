// The part of a run that its timelines show.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "models/platform/platform.h"
#include "sim/timeline/record.h"

namespace aicsim::timeline {

struct Selection {
  std::vector<bool> groups;  // By AI Core: a cube core with its two vector cores.
  Cycles begin = 0;          // From the start of the first launch.
  Cycles end = std::numeric_limits<Cycles>::infinity();

  // From the text of --cores and --window. Throws InputError.
  static Selection Parse(const models::Platform& platform, const std::string& cores,
                         const std::string& window);

  bool Shows(CoreId core) const { return groups[models::GroupOf(core)]; }
  bool Overlaps(Cycles from, Cycles to) const { return to >= begin && from <= end; }
  bool is_whole_run() const;
  // Such as "cores 0,4-7 from 10 us to 25 us", or "the whole run".
  std::string Text(const models::Platform& platform) const;
};

}  // namespace aicsim::timeline
