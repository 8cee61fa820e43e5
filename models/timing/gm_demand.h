// What one transfer asks of L2 and of HBM, once it is known which of its lines L2 holds.
#pragma once

#include "models/memory/l2_cache.h"
#include "models/timing/gm_requests.h"

namespace aicsim::models {

// In one direction, at one level.
struct Traffic {
  double bytes = 0;
  double requests = 0;
  double contended = 0;  // Lines that another core is using.
};

// The time that this traffic needs of the whole level.
Cycles Service(const Platform& platform, const SharedLevel& level, const Traffic& traffic,
               bool write);

struct Demand {
  Requests requests;
  double hits = 0;  // Lines, as are the next two.
  double misses = 0;
  double contended = 0;            // In use by another core.
  Cycles arrival_wait = 0;         // Summed over lines that are still on their way into L2.
  Cycles turn_wait = 0;            // Summed over lines that earlier requests are not done with.
  double allocating_requests = 0;  // Writes that wait for a line, and queue with the misses.
  double far_requests = 0;         // Those that wait for HBM.
  Cycles far_latency = 0;          // Summed over those, beyond the latency of HBM.
  Traffic hbm_reads;
  Traffic hbm_writes;
  Cycles l2_service = 0;
  Cycles conflict_service = 0;  // The part of both levels' service that contended lines added.
  Cycles blocking = 0;          // How long its misses keep L2 from serving other reads.

  // `contended_lines` of the access are in use by another core, and count `conflict_weight` each.
  void Add(const Platform& platform, const isa::Access& access, isa::TransferForm form,
           const L2Cache::Outcome& outcome, double contended_lines, double conflict_weight);

  // What a request that waits for HBM adds to its latency, on an idle chip.
  Cycles MissPenalty(const Platform& platform) const {
    return far_requests > 0 ? platform.hbm.latency_cycles + far_latency / far_requests : 0;
  }
  Cycles MeanArrivalWait() const { return arrival_wait / (hits + misses); }
  Cycles MeanTurnWait() const { return turn_wait > 0 ? turn_wait / (hits + misses) : 0; }
  // A cost with the counters filled in, and no time yet.
  Cost Counted(const Platform& platform) const;
};

}  // namespace aicsim::models
