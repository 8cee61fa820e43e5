#include "sim/profile/launch_metrics.h"

#include <algorithm>

#include "models/timing/cost_laws.h"

namespace aicsim::sim {
namespace {

void MeasureCube(const models::Platform& platform, const LaunchProfile& launch,
                 LaunchMetrics& metrics) {
  for (const auto& [type, count] : launch.totals.products) {
    const auto multiply_adds = static_cast<double>(count);
    const double peak = models::PeakCubeRate(platform, type);
    if (peak == 0) continue;
    metrics.cube_tflops += 2 * multiply_adds / launch.duration_us / 1e6;
    metrics.cube_share_of_peak += multiply_adds / (peak * platform.cube_cores * launch.cycles);
  }
}

void MeasureGm(const models::Platform& platform, const LaunchProfile& launch,
               LaunchMetrics& metrics) {
  double bytes = 0;
  for (int index = 0; index < isa::kMemoryCount; ++index) {
    const auto memory = static_cast<isa::Memory>(index);
    bytes += launch.Bytes(isa::Memory::kGm, memory) + launch.Bytes(memory, isa::Memory::kGm);
  }
  metrics.gm_gb_per_s = bytes / launch.duration_us / 1e3;
  metrics.gm_share_of_hbm_peak = bytes / (models::PeakHbmRate(platform) * launch.cycles);
}

void FindBusiest(const LaunchProfile& launch, LaunchMetrics& metrics) {
  models::Cycles longest = launch.cycles - launch.totals.longest_core;
  metrics.busiest = "launch";
  for (const isa::CoreKind kind : {isa::CoreKind::kCube, isa::CoreKind::kVector}) {
    for (int index = 0; index < isa::kPipeCount; ++index) {
      const auto pipe = static_cast<isa::Pipe>(index);
      // A pipe that a unit flag holds is only waiting.
      const models::Cycles busy = launch.MeanBusy(pipe, kind) - launch.MeanUnitFlagWait(pipe);
      if (busy <= longest) continue;
      longest = busy;
      metrics.busiest = Name(pipe);
    }
  }
  metrics.busiest_share = longest / launch.cycles;
}

}  // namespace

LaunchMetrics Measure(const models::Platform& platform, const LaunchProfile& launch) {
  LaunchMetrics metrics;
  if (!launch.completed || launch.cycles <= 0) return metrics;
  MeasureCube(platform, launch, metrics);
  MeasureGm(platform, launch, metrics);
  FindBusiest(launch, metrics);
  return metrics;
}

}  // namespace aicsim::sim
