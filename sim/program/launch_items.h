// What `<<<...>>>` has said of the running launch, beyond its number of blocks.
#pragma once

#include "isa/simt/shape.h"
#include "sim/core_api.h"

namespace aicsim::program {

struct LaunchItems {
  uint64_t dynamic_ub_bytes = 0;
  // Of a pure SIMT kernel.
  isa::simt::Dim3 grid_size = 0;
  isa::simt::Dim3 block_size = 0;
};

// Configure, for a pure SIMT kernel on the default stream.
void ConfigureThreads(const LaunchItems& items);

inline LaunchItems& CurrentLaunchItems() { return core::BlockState<LaunchItems>(); }

}  // namespace aicsim::program
