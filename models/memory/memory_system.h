// The time that GM traffic takes: the L2 and HBM that all cores share.
#pragma once

#include <cstdint>
#include <memory>

#include "isa/description.h"
#include "models/observer.h"
#include "models/platform/platform.h"
#include "models/timing/cost.h"

namespace aicsim::models {

// Calls come in order of `start`, which counts from the beginning of the launch.
class MemorySystem {
 public:
  explicit MemorySystem(const Platform& platform);
  ~MemorySystem();

  // Time starts again from zero. The L2 keeps its contents.
  void BeginLaunch();

  // How long a transfer must wait before it may be sent. A core's first transfer of a launch is
  // late, and so are others of that core which come before it is through.
  Cycles FirstAccessDelay(CoreId core, Cycles start);

  // An instruction with an access in GM.
  Cost Transfer(CoreId core, const isa::Description& instruction, Cycles start);

  // The scalar unit's stall for one line that its data cache reads or writes.
  Cost ScalarLine(CoreId core, uint64_t address, bool write, Cycles start);

  // The host wrote these bytes, between launches.
  void HostWrite(isa::ByteRange range);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aicsim::models
