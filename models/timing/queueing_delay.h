// What a busy L2 or HBM adds to the latency of every request: little until it is nearly full.
// Fair sharing gives each transfer its rate; this is the time that its requests stand in line.
#pragma once

#include <algorithm>

#include "models/platform/platform.h"

namespace aicsim::models {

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

 private:
  // Long enough to span a few transfers of each core.
  static constexpr Cycles kWindow = 4096;

  // Decays without exp(), whose last bit differs from host to host.
  Cycles RecentWork(Cycles now) const {
    return work_ * std::clamp(1 - (now - since_) / kWindow, 0.0, 1.0);
  }

  Cycles at_full_load_;
  Cycles work_ = 0;
  Cycles since_ = 0;
};

}  // namespace aicsim::models
