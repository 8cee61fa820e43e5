// The bandwidth of L2 or HBM, which the transfers of all cores share.
//
// Transfers take turns, and each gets one window of requests per turn. So one that is long waits
// for all earlier work, and one that is short for only as many turns of it as it has itself.
#pragma once

#include <algorithm>

#include "models/platform/platform.h"

namespace aicsim::models {

class SharedChannel {
 public:
  SharedChannel(const Platform& platform, const SharedLevel& level)
      : level_(level),
        read_rate_(platform.BytesPerCycle(level.read_gb_per_s)),
        write_rate_(platform.BytesPerCycle(level.write_gb_per_s)) {}

  void Restart() { free_at_ = turn_share_ = recent_work_ = recent_at_ = 0; }

  // The channel's time for `bytes` that come in this many requests.
  Cycles Service(double bytes, double requests, bool write) const {
    return std::max(bytes, requests * level_.least_request_bytes) /
           (write ? write_rate_ : read_rate_);
  }

  // How long earlier work holds up a transfer of this many turns, or part of a turn.
  Cycles Wait(Cycles now, double turns) const {
    return Backlog(now) * std::min(turns * turn_share_, 1.0);
  }

  // Queues `service`, and returns how long after `now` it is done.
  Cycles Reserve(Cycles now, Cycles service, double turns) {
    if (service <= 0) return 0;
    const Cycles done = Wait(now, turns) + service;
    const Cycles backlog = Backlog(now);
    turn_share_ = (turn_share_ * backlog + service / turns) / (backlog + service);
    free_at_ = now + backlog + service;
    recent_work_ = RecentWork(now) + service;
    recent_at_ = std::max(recent_at_, now);
    return done;
  }

  // What other traffic adds to the latency of a request: little until the channel is nearly full.
  Cycles LoadLatency(Cycles now) const {
    const double load = std::min(RecentWork(now) / kLoadWindow, 1.0);
    return level_.loaded_latency_cycles * load * load * load;
  }

 private:
  // Long enough to span a few transfers of each core.
  static constexpr Cycles kLoadWindow = 4096;

  Cycles Backlog(Cycles now) const { return std::max(free_at_ - now, 0.0); }

  // Decays without exp(), whose last bit differs from host to host.
  Cycles RecentWork(Cycles now) const {
    return recent_work_ * std::clamp(1 - (now - recent_at_) / kLoadWindow, 0.0, 1.0);
  }

  SharedLevel level_;
  double read_rate_;
  double write_rate_;
  Cycles free_at_ = 0;
  double turn_share_ = 0;  // Of the backlog, what one turn of each transfer in it serves.
  Cycles recent_work_ = 0;
  Cycles recent_at_ = 0;
};

}  // namespace aicsim::models
