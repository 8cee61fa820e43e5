// Mode registers that vector instructions sample at issue.
#pragma once

#include <cstdint>

namespace aicsim::isa {

struct VectorModes {
  uint64_t mask[2] = {UINT64_MAX, UINT64_MAX};  // Low word first; in counter mode, a count.
  bool counter_mode = false;
};

}  // namespace aicsim::isa
