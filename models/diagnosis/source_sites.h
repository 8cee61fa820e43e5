// Call stacks in the user's source, interned so that an instruction carries only a number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/core/instrumentation.h"

namespace aicsim::models {

using SiteId = uint32_t;
inline constexpr SiteId kUnknownSite = 0;

struct SourceLine {
  std::string file;
  std::string function;
  uint32_t line = 0;
  uint32_t column = 0;
};

// One table serves the process. Lines are known by address, so they must outlive it.
SiteId InternSite(const AicsimFrame* innermost);
inline SiteId CurrentSite() { return InternSite(aicsim_core->frame); }

// Innermost first; empty for kUnknownSite.
const std::vector<SourceLine>& CallStack(SiteId site);

}  // namespace aicsim::models
