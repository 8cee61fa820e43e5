// The headline figures of a launch, derived from its profile.
#pragma once

#include <string>

#include "models/platform/platform.h"
#include "sim/profile/profile.h"

namespace aicsim::sim {

struct LaunchMetrics {
  double cube_tflops = 0;           // Two operations per multiply-add that was issued.
  double cube_share_of_peak = 0;    // Of all the chip's cube cores, over the whole duration.
  double gm_gb_per_s = 0;           // Read and written.
  double gm_share_of_hbm_peak = 0;  // Above 1 where the L2 served part of it.
  // The busiest pipe, or "launch" where the launch overhead takes longer than any pipe.
  std::string busiest;
  double busiest_share = 0;  // Of the duration.
};

LaunchMetrics Measure(const models::Platform& platform, const LaunchProfile& launch);

}  // namespace aicsim::sim
