// Which loads from GM fetch bytes that were already on the chip. Transfers are matched by where
// they start, and old ones are forgotten, so it errs towards a first load.
#pragma once

#include <map>
#include <vector>

#include "sim/timeline/record.h"

namespace aicsim::timeline {

// Counts the events of one load.
struct Reloads {
  uint64_t repeated = 0;    // Its core had loaded the same bytes, and nothing has stored there.
  uint64_t read_back = 0;   // Its AI Core had stored them.
  OperationId store = 0;    // What stored them, most lately.
  uint64_t held_bytes = 0;  // The most that the storing core stored from then until the load.
};

class ReloadFinder {
 public:
  void Restart() { ++launch_; }
  // For a transfer's access to GM.
  void Add(CoreId core, OperationId operation, const isa::Access& access,
           std::map<OperationId, Reloads>& reloads);

 private:
  struct Transfer {
    uint64_t address = 0;
    uint32_t launch = 0;
    CoreId core = 0;
    OperationId operation = 0;
    uint64_t stored_before = 0;
  };

  uint32_t launch_ = 0;
  std::vector<uint64_t> stored_;  // Bytes, by core.
  std::vector<Transfer> stores_;
  std::vector<Transfer> loads_;
};

}  // namespace aicsim::timeline
