// A chip that promises only what the manual does, and takes every other freedom at random.
// It knows no clocks and no footprints, and shares no code with the simulator: it only runs.
#pragma once

#include "tests/sim/schedules/random_job.h"

namespace aicsim::test {

struct LooseRun {
  std::array<uint32_t, kGmSlots> gm;
  uint64_t order = 0;  // A digest of whose write each access met.
};

// The seed decides the schedule, and what fresh memory holds.
LooseRun RunLoosely(const Job& job, uint32_t seed);

}  // namespace aicsim::test
