// The part of the vector pipe that runs blocks of threads. Each is one instruction: it runs when
// the pipe reaches it, and then holds the pipe until L2 has served the lines that it asked for.
#pragma once

#include <deque>
#include <memory>

#include "models/environment.h"
#include "models/launch.h"
#include "models/memory/l2.h"
#include "models/simt/thread_call.h"
#include "models/sync/interlock.h"

namespace aicsim::models {

// It stands in the queue for the oldest ThreadCall. Its footprint goes to Observer::OnThreads.
struct RunThreads {
  static constexpr const char* kName = "SIMT threads";

  void Describe(isa::Description& description) const {
    description.name = kName;
    description.pipe = isa::Pipe::kVector;
    description.work = isa::SimtWork();
  }
  void Execute(const isa::Memories& /*memories*/) const {}
};

class SimtUnit {
 public:
  SimtUnit(Environment& environment, const isa::Memories& memories, L2& l2, Interlock& interlock);
  ~SimtUnit();

  void Enqueue(ThreadCall call);
  // The operation has its start. Nothing while it has to wait, and after a fault.
  std::optional<Cost> TryRun(Operation& operation, Launch& launch);
  bool is_idle() const;
  void BeginLaunch();
  void Reset();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace aicsim::models
