// The chip as its host sees it: launches go in, and come out timed.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/memory/global_memory.h"
#include "models/observer.h"
#include "models/platform/platform.h"
#include "models/start.h"

namespace aicsim::models {

class MemorySocket;

// Makes a model of main memory and binds `socket` to it, while the chip is being built. The chip
// keeps what it returns. models/memory/memory_socket.h has the protocol.
using MemoryBinder = std::function<std::shared_ptr<void>(MemorySocket& socket)>;

struct ChipSurroundings {
  const Platform& platform;
  GlobalMemory& gm;
  bool timing_only = false;
  int threads = 0;
  Cycles cycle_budget = 0;
  std::function<bool(const Event&)> drops_sync = {};
  MemoryBinder bind_memory = {};  // Empty for the platform's HBM.
  Start start = Start::kProfiled;
};

using LaunchId = uint64_t;

// Device time is in core cycles since the chip was built.
struct LaunchRequest {
  Kernel kernel;
  uint32_t blocks = 0;
  Cycles earliest = 0;  // In device time.
  // These see this launch alone. The caller tells the observers of its beginning and its end.
  std::vector<Observer*> observers = {};
  Findings* findings = nullptr;
};

struct LaunchOutcome {
  LaunchId id = 0;
  Cycles begin = 0;  // In device time. The launch's own times count from here.
  Cycles duration = 0;
  std::optional<Finding> fault = {};  // It ends only this launch.
};

// Each chip has a SystemC scheduler of its own. Any thread may call one, but in the whole process
// only one call may run at a time. After an exception, a chip can only be destroyed.
class Chip {
 public:
  explicit Chip(const ChipSurroundings& surroundings);
  ~Chip();

  // Launches take free cores oldest first, and run side by side where there are enough.
  LaunchId Submit(LaunchRequest request);
  // There must be one that has not ended. On return, all its bytes are computed.
  LaunchOutcome RunUntilALaunchEnds();

  // For an observer that needs real bytes: runs what the cube cores have held back.
  void Settle();

  // The host wrote these bytes of GM.
  void HostWrite(isa::ByteRange range);
  // It asks for these to be in L2.
  void Prefetch(isa::ByteRange range);
  // The host freed these.
  void HostFree(isa::ByteRange range);

 private:
  class Top;
  struct Simulation;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace aicsim::models
