// Happens-before: which earlier work each event is sure to follow, whatever the timing.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "models/platform/platform.h"
#include "sim/checker/clock.h"

namespace aicsim::sim {

class Ordering {
 public:
  void BeginLaunch(const models::Platform& platform, const models::Kernel& kernel);
  void BeginBlock(models::CoreId core);

  // Once for each event, before the rest.
  void Count(const models::Event& event) {
    Core& core = cores_[event.core];
    ++core.events;
    core.awaited -= static_cast<Stamp>(event.sequence <= core.checkpoint);
  }
  // What the event's pipe knows as the event starts. Sync events take their whole effect here.
  const Clock& Begin(const models::Event& event);
  // After an instruction's accesses have been judged.
  void EndInstruction(const models::Event& event);

  // What a signal sent after this event would tell.
  Clock Signal(const models::Event& event) const;
  // The event has read what another core wrote to tell it something.
  void Acquire(const models::Event& event, const Clock& learned);

  // Counts the pipe's signals and barriers: accesses between two are learned of together.
  uint32_t Epoch(models::CoreId core, isa::Pipe pipe) const {
    return cores_[core].pipes[Index(pipe)].epoch;
  }

 private:
  struct Stamped {
    uint64_t key;
    Clock clock;
  };
  struct UnitFlip {
    models::EventId id;
    std::array<uint64_t, 3> part;  // Its first byte, its end and its number of bytes.
    Clock clock;
  };
  struct Pipe {
    Clock clock;
    Stamp inherited = 0;  // It has what the scalar unit knew at this stamp.
    uint32_t epoch = 0;
    std::vector<Stamped> sets;  // By event id: flags towards this pipe that no wait has taken.
  };
  struct Core {
    std::array<Pipe, isa::kPipeCount> pipes;
    // By stamp. An instruction inherits what the scalar unit knew when it issued it.
    std::vector<Stamped> scalar_knowledge;
    Stamp scalar_learned = 0;
    // Once all events up to a checkpoint have come, none needs what was known before it.
    Stamp events = 0;
    Stamp checkpoint = 0;
    Stamp awaited = 0;
    std::vector<UnitFlip> unit_flips;  // The last of each part of L0C, oldest first.
    std::unordered_map<int, Clock> mutexes;
  };
  struct CrossCoreSet {
    Clock clock;
    size_t waits_left;  // 0 where each setter waits.
    bool gathered = false;
  };

  void Inherit(const Core& core, Pipe& pipe, Stamp stamp);
  void NoteScalarLearned(Core& core, Stamp stamp);
  void WaitFlag(const models::Event& event, Pipe& pipe);
  void NoteUnitFlip(const models::Event& event);
  void DrainAll(Core& core, Stamp stamp);
  void CrossCoreWait(const models::Event& event, Clock& clock);

  std::vector<Core> cores_;
  std::unordered_map<models::EventId, CrossCoreSet> cross_core_;
  Actor actors_ = 0;
  bool vector_orders_itself_ = false;
  size_t vectors_per_block_ = 0;
};

}  // namespace aicsim::sim
