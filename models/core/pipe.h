// One in-order pipe: a bounded queue, and the rules for when each entry starts.
//
// An entry is scheduled as soon as all that it waits for has been, however far ahead of SystemC's
// time that lies. Only entries that other cores can feel (GM traffic, cross-core flags) wait for
// the time to come. So most entries cost no activation, and shared resources still see time order.
#pragma once

#include <systemc>
#include <vector>

#include "models/core/operation.h"

namespace aicsim::models {

class Core;
class Environment;

class PipeUnit : public sc_core::sc_module {
 public:
  PipeUnit(const sc_core::sc_module_name& name, Core& core, isa::Pipe pipe);

  void BeginBlock(Milestone start);

  // Whether the time at which the queue has room is known yet, and that time.
  bool KnowsRoom() const { return pushed_ - scheduled_ < departures_.size(); }
  const Milestone& room() const { return departures_[push_slot_]; }

  void Push(Operation& operation);
  // Schedules entries until one has to wait.
  void Advance();
  // Tries again, from outside the core.
  void Wake();

  // The first entry that is not scheduled yet.
  const Operation* head() const { return head_; }
  const Milestone& free() const { return free_; }
  const Milestone& drained() const { return drained_; }

 private:
  SC_HAS_PROCESS(PipeUnit);

  void OnWake();
  bool TrySchedule(Operation& operation);
  bool TryInstruction(Operation& operation);
  bool TryWaitFlag(Event& event);
  bool TryBarrierAll(Event& event);
  bool TryCrossCoreWait(Event& event);
  bool TryLock(Operation& operation);
  void Signal(Event& event, Cycles latency);
  void Occupy(Event& event);
  bool TimeHasCome(Cycles time);

  Core& core_;
  Environment& environment_;
  isa::Pipe pipe_;
  sc_core::sc_event wake_;
  Operation* head_ = nullptr;
  Operation* tail_ = nullptr;
  uint64_t pushed_ = 0;
  uint64_t scheduled_ = 0;
  std::vector<Milestone> departures_;  // When each queue slot was last left.
  size_t push_slot_ = 0;
  size_t depart_slot_ = 0;
  Milestone free_;     // The next entry may start.
  Milestone drained_;  // All entries so far have landed.
  Cycles last_instruction_released_ = 0;
  std::vector<EventId> after_;
};

}  // namespace aicsim::models
