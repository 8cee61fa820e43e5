// Sites that know which of their frames is the user's line. source_sites.cpp keeps them.
#pragma once

#include <optional>

#include "models/diagnosis/source_sites.h"

namespace aicsim::models {

// Another site with the same call stack. `frame` counts from the innermost.
SiteId AttributedTo(SiteId site, size_t frame);

// Empty for a site that AttributedTo did not give.
std::optional<size_t> AttributedFrame(SiteId site);

}  // namespace aicsim::models
