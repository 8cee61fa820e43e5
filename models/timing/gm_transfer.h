// The time of one transfer to or from GM, once it is known what it asks of L2 and HBM.
//
// It ends when the slowest of four limits lets it: its core's port, its pipe's window of requests
// in flight, its turn at L2 and HBM, and the arrival of lines that another transfer is fetching.
#pragma once

#include "models/timing/gm_requests.h"

namespace aicsim::models {

struct Demand {
  Requests requests;
  double hits = 0;  // Lines, as are the next two.
  double misses = 0;
  double contended = 0;     // In use by another core.
  Cycles arrival_wait = 0;  // Summed over lines that are still on their way into L2.
  double far_requests = 0;  // Those that wait for HBM.
  Cycles far_latency = 0;   // Summed over those, beyond the latency of HBM.
  Cycles l2_service = 0;
  Cycles hbm_service = 0;
  Cycles conflict_service = 0;  // The part of both that contended lines added.
  Cycles blocking = 0;          // How long its misses keep L2 from serving other reads.

  // What a request that waits for HBM adds to its latency, on an idle chip.
  Cycles MissPenalty(const Platform& platform) const {
    return far_requests > 0 ? platform.hbm.latency_cycles + far_latency / far_requests : 0;
  }
  Cycles MeanArrivalWait() const { return arrival_wait / (hits + misses); }
  // A cost with the counters filled in, and no time yet.
  Cost Counted() const {
    return {.l2_hits = static_cast<uint32_t>(hits),
            .l2_misses = static_cast<uint32_t>(misses),
            .l2_service = static_cast<float>(l2_service),
            .hbm_service = static_cast<float>(hbm_service)};
  }
};

// What other traffic puts in a transfer's way. Times count from the transfer's start.
struct Congestion {
  Cycles l2_latency = 0;
  Cycles hbm_latency = 0;
  Cycles served = 0;       // When the shared channels are done with it.
  Cycles window_busy = 0;  // Until when earlier transfers have filled its pipe's window.
};

struct TransferTime {
  Cost cost;
  Cycles window_busy = 0;
  Cycles arrival = 0;  // When L2 has all of its lines.
};

const GmPath& PathOf(const GmPaths& paths, const isa::TransferWork& work);

// How many of its requests fill the pipe's window.
double InFlight(const GmPaths& paths, const isa::TransferWork& work);

TransferTime TimeTransfer(const Platform& platform, const isa::TransferWork& work,
                          const Demand& demand, const Congestion& congestion);

}  // namespace aicsim::models
