#include "tools/validate/figures.h"

#include <algorithm>

namespace aicsim::validate {

double Figure::Microseconds(const sim::LaunchProfile& launch,
                            const models::Platform& platform) const {
  if (kind == Kind::kTask || kind == Kind::kFirstLaunch) return launch.duration_us;
  if (kind == Kind::kPipe) return platform.Microseconds(launch.MeanBusy(pipe, core));
  models::Cycles slowest = 0;
  models::Cycles sum = 0;
  int count = 0;
  for (const sim::CoreProfile& profile : launch.cores) {
    if (models::KindOf(profile.core) != core) continue;
    slowest = std::max(slowest, profile.end - profile.begin);
    sum += profile.end - profile.begin;
    ++count;
  }
  return platform.Microseconds(kind == Kind::kSlowestCore ? slowest : sum / std::max(count, 1));
}

std::span<const Figure> Figures() {
  using enum Figure::Kind;
  using isa::Pipe;
  constexpr auto kAic = isa::CoreKind::kCube;
  constexpr auto kAiv = isa::CoreKind::kVector;
  static constexpr Figure kFigures[] = {
      {"task_us", kTask},
      {"aic_slowest_us", kSlowestCore, kAic},
      {"aiv_slowest_us", kSlowestCore, kAiv},
      {"aic_time_us", kMeanCore, kAic},
      {"aiv_time_us", kMeanCore, kAiv},
      {"aic_mte2_us", kPipe, kAic, Pipe::kMte2},
      {"aic_mte1_us", kPipe, kAic, Pipe::kMte1},
      {"aic_mac_us", kPipe, kAic, Pipe::kCube},
      {"aic_fixpipe_us", kPipe, kAic, Pipe::kFixpipe},
      {"aic_scalar_us", kPipe, kAic, Pipe::kScalar},
      {"aiv_mte2_us", kPipe, kAiv, Pipe::kMte2},
      {"aiv_vec_us", kPipe, kAiv, Pipe::kVector},
      {"aiv_mte3_us", kPipe, kAiv, Pipe::kMte3},
      {"aiv_scalar_us", kPipe, kAiv, Pipe::kScalar},
      {"first_launch_us", kFirstLaunch},
  };
  return kFigures;
}

}  // namespace aicsim::validate
