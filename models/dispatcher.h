// Deals the blocks of launches out to free cores, the oldest launch first.
//
// A core that a launch has taken runs its blocks until none is left. A kernel that has the
// cross-core hardware takes all its cores at once; any other takes them as they come free.
#pragma once

#include <deque>
#include <list>
#include <systemc>
#include <vector>

#include "models/core/scalar.h"
#include "models/launch.h"

namespace aicsim::models {

class Dispatcher : public sc_core::sc_module {
 public:
  sc_core::sc_port<Scalar, 0> scalars{"scalars"};  // By CoreId.

  Dispatcher(const sc_core::sc_module_name& name, Environment& environment);

  LaunchId Submit(LaunchRequest request);

  // Whether no launch holds a core.
  bool is_idle() const;
  // Makes the time at which the first launch is due the zero of chip time.
  void RestartTime();
  // Once nothing can move: stops the oldest launch, with the deadlock as its fault.
  void StopStuckLaunch();

  // The simulation pauses whenever a launch ends.
  bool has_outcome() const { return !outcomes_.empty(); }
  LaunchOutcome TakeOutcome();

 private:
  SC_HAS_PROCESS(Dispatcher);

  // The cores that run one block together.
  struct Slot {
    CoreId first = 0;
    int running = 0;
  };
  struct Task {
    LaunchId id = 0;
    std::unique_ptr<Launch> launch;
    std::deque<Slot> slots = {};
    uint32_t next_block = 0;
    uint32_t blocks_done = 0;
  };

  Scalar& ScalarOf(CoreId core) { return *scalars[core]; }
  void OnAlarm();
  void Dispatch(Cycles now);
  bool CanHold(CoreId first, KernelType type) const;
  bool TakeCores(Task& task, Cycles now);
  void StartBlock(Task& task, Slot& slot, Milestone start);
  void OnCoreDone(Task& task, Slot& slot, Milestone end);
  void End(const Task& task, Cycles duration);

  Environment& environment_;
  sc_core::sc_event alarm_;           // A launch is due, or has faulted.
  std::list<Task> tasks_;             // By the time that they are due.
  std::vector<const Task*> holders_;  // By core.
  std::deque<LaunchOutcome> outcomes_;
  LaunchId submitted_ = 0;
  Cycles origin_ = 0;  // The device time at which chip time is zero.
  Cycles now_ = 0;     // In chip time, the last moment at which cores changed hands.
  // On an idle chip, the next launch waits for time to start again.
  bool awaits_restart_ = true;
};

}  // namespace aicsim::models
