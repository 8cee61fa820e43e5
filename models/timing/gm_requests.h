// How many requests a core sends for the rows that it reads or writes in GM.
#pragma once

#include "isa/footprint.h"
#include "isa/work.h"
#include "models/platform/platform.h"

namespace aicsim::models {

// Each count removes one more flaw from the one before it.
struct Requests {
  double actual = 0;
  double aligned = 0;  // Were every row aligned.
  double ideal = 0;    // Were the bytes one burst.
  double bytes = 0;
  double port_bytes = 0;  // More, where a conversion has too few rows to keep the port full.

  Requests& operator+=(const Requests& other);
};

const Splitting& SplittingOf(const GmPaths& paths, isa::TransferForm form);

Requests CountRequests(const Platform& platform, const isa::Access& access, isa::TransferForm form);

}  // namespace aicsim::models
