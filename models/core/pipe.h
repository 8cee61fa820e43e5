// What all pipes share: a bounded in-order queue, and the flags and barriers that stand in it.
//
// An entry is scheduled as soon as all that it waits for has been, however far ahead of SystemC's
// time that lies. Only entries that other cores can feel (GM traffic, cross-core flags) wait for
// the time to come. So most entries cost no activation, and shared resources still see time order.
#pragma once

#include <systemc>

#include "models/environment.h"
#include "models/launch.h"
#include "models/memory/on_chip_memory.h"
#include "models/sync/interlock.h"

namespace aicsim::models {

// A pipe's instructions reach only the memories that its ports are bound to. A port stays open in
// a core that lacks the path. A cube core binds a port for UB twice, once for each vector core.
using MemoryPort = sc_core::sc_port<OnChipMemory, 2, sc_core::SC_ZERO_OR_MORE_BOUND>;

class Pipe : public sc_core::sc_module, public sc_core::sc_interface {
 public:
  sc_core::sc_port<Interlock> interlock{"interlock"};

  isa::Pipe which() const { return which_; }
  const PipeClock& clock() const { return clock_; }
  // The first entry that is not scheduled yet.
  const Operation* head() const { return head_; }

  virtual void BeginBlock(Launch& launch, Milestone start);
  virtual void EndBlock() {}
  // Drops its entries, after a fault.
  virtual void Reset();

  // The queue must know its room.
  void Push(Operation& operation) {
    clock_.Enter();
    Append(operation);
  }
  // For an entry that takes no room.
  void Append(Operation& operation) {
    if (head_ == nullptr) {
      head_ = &operation;
      interlock->MarkRunnable(which_);
    } else {
      tail_->next = &operation;
    }
    tail_ = &operation;
  }
  // Schedules entries until one has to wait.
  void Advance();
  virtual void OnQueuesMoved() {}

 protected:
  Pipe(const sc_core::sc_module_name& name, Environment& environment, isa::Pipe which);

  // What is particular to a pipe. The event has its earliest start; false while it has to wait.
  virtual bool TryInstruction(Operation& operation) = 0;

  // Computes the instruction, and holds the pipe for its cost. False at a fault.
  bool Perform(Operation& operation, const Cost& cost);
  // Of a transfer on chip, from the memory that it goes to.
  Cost MoveCost(const isa::Description& instruction) const;
  // Null on a cube core.
  Ub* own_ub() const;
  // For a head entry that starts before its cost is known.
  void DepartEarly(const Event& event);

  void end_of_elaboration() override;
  void Reach(OnChipMemory& first, OnChipMemory& second);

  Environment& environment() const { return environment_; }
  Launch& launch() const { return *launch_; }
  const isa::Memories& memories() const { return memories_; }

 private:
  bool TrySchedule(Operation& operation);
  bool TryWaitFlag(Event& event);
  bool TryBarrierAll(Event& event);
  bool TryCrossCoreWait(Event& event);
  bool TryLock(Operation& operation);
  void Clobber(const Operation& operation);
  void Retire(Event& event, Role role);
  bool TimeHasCome(Cycles time);

  Environment& environment_;
  Launch* launch_ = nullptr;
  isa::Pipe which_;
  bool head_departed_ = false;
  Operation* head_ = nullptr;
  Operation* tail_ = nullptr;
  PipeClock clock_;
  std::array<OnChipMemory*, isa::kMemoryCount> reached_{};
  isa::Memories memories_;
};

// Makes `event` start no sooner than `until`.
inline void Delay(Event& event, const Milestone& until, Cause reason) {
  if (until.time <= event.start) return;
  event.start = until.time;
  event.cause = until.event;
  event.reason = reason;
}

}  // namespace aicsim::models
