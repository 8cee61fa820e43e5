// What a busy L2 or HBM adds to the latency of every request: little until it is nearly full.
// Fair sharing gives each transfer its rate; this is the time that its requests stand in line.
#pragma once

#include <algorithm>
#include <array>

#include "models/platform/platform.h"

namespace aicsim::models {

// How much longer than the mean the slowest of some requests stands in line. The greatest of n
// independent, exponentially distributed delays is 1 + 1/2 + ... + 1/n times their mean.
inline Cycles BeyondMeanDelay(Cycles mean, double requests) {
  static constexpr auto kBeyond = [] {
    std::array<double, 257> sums{};
    for (size_t n = 2; n < sums.size(); ++n) sums[n] = sums[n - 1] + 1 / static_cast<double>(n);
    return sums;
  }();
  return mean * kBeyond[std::min(static_cast<size_t>(requests), kBeyond.size() - 1)];
}

class QueueingDelay {
 public:
  explicit QueueingDelay(const SharedLevel& level) : at_full_load_(level.loaded_latency_cycles) {}

  void Restart() { work_ = since_ = 0; }

  void AddWork(Cycles now, Cycles service) {
    work_ = RecentWork(now) + service;
    since_ = std::max(since_, now);
  }

  Cycles At(Cycles now) const {
    const double load = std::min(RecentWork(now) / kWindow, 1.0);
    return at_full_load_ * load * load * load;
  }

  // What is left of a load after some time without more. It decays without exp(), whose last bit
  // differs from host to host.
  static double Fading(Cycles idle) { return std::clamp(1 - idle / kWindow, 0.0, 1.0); }

 private:
  // Long enough to span a few transfers of each core.
  static constexpr Cycles kWindow = 4096;

  Cycles RecentWork(Cycles now) const { return work_ * Fading(now - since_); }

  Cycles at_full_load_;
  Cycles work_ = 0;
  Cycles since_ = 0;
};

}  // namespace aicsim::models
