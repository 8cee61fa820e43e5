// What a block of threads has done, in sums.
#pragma once

#include <cstdint>

namespace aicsim::isa::simt {

struct Activity {
  uint64_t threads = 0;
  uint64_t gm_bytes_read = 0;  // In whole lines, as L2 sees them.
  uint64_t gm_bytes_written = 0;
};

}  // namespace aicsim::isa::simt
