// All cores, and the dispatcher that deals blocks out to them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/memory/memory_system.h"
#include "models/observer.h"
#include "models/platform/platform.h"

namespace aicsim::models {

// What outlives a chip, which is built anew after a fault.
struct ChipSurroundings {
  const Platform& platform;
  GlobalMemory& gm;
  MemorySystem& memory_system;
  Findings& findings;
  const std::vector<Observer*>& observers;
  const Cycles& earlier_launches;  // Their summed durations.
  bool timing_only;
  int threads;
  Cycles cycle_budget;
  const std::function<bool(const Event&)>& drops_sync;
};

class Chip {
 public:
  struct Outcome {
    Cycles duration = 0;
    std::optional<Finding> fault;  // After one, the chip cannot launch again.
  };

  explicit Chip(const ChipSurroundings& surroundings);
  ~Chip();

  Outcome Launch(const Kernel& kernel, uint32_t blocks);

 private:
  class Modules;
  std::unique_ptr<Modules> modules_;
};

}  // namespace aicsim::models
