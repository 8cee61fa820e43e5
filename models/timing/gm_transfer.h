// The time of one transfer to or from GM, once it is known what it asks of L2 and HBM.
//
// It ends when the slowest of its limits lets it: its core's port, its pipe's window of requests
// in flight, its share of L2 and HBM, its turn at its lines, and the arrival of lines that another
// transfer is fetching.
#pragma once

#include "models/timing/gm_demand.h"

namespace aicsim::models {

// What other traffic has put in a transfer's way. Times count from the transfer's start.
struct Congestion {
  Cycles window_busy = 0;  // Until when earlier transfers have filled its pipe's window.
  Cycles l2_latency = 0;   // What load adds to a round trip, as is the next.
  Cycles hbm_latency = 0;
  Cycles served = 0;      // When L2 and HBM were done with it, if they held it up.
  Cycles answered = 0;    // When the data of HBM's answers is due.
  Cycles lines_sent = 0;  // When HBM was done with the fetches of others that it waited for.
};

struct TransferTime {
  Cost cost;
  Cycles window_busy = 0;
  Cycles arrival = 0;  // When L2 has all of its lines.
};

const GmPath& PathOf(const GmPaths& paths, const isa::TransferWork& work);

// What each of a long run of like transfers takes, where all hit L2 and the chip is otherwise idle.
Cycles GmPace(const Platform& platform, const isa::TransferWork& work, const Requests& requests);

// How long the transfer holds its pipe if L2 and HBM keep up with it.
Cycles UnhinderedHold(const Platform& platform, const isa::TransferWork& work, const Demand& demand,
                      const Congestion& congestion);

TransferTime TimeTransfer(const Platform& platform, const isa::TransferWork& work,
                          const Demand& demand, const Congestion& congestion);

// The scalar unit's stall for one line that its data cache reads or writes. Its share of L2 and
// HBM may take as long as the way to L2 and back, at no cost.
Cost TimeScalarLine(const Platform& platform, const Demand& demand, const Congestion& congestion);

}  // namespace aicsim::models
