// When the entries of an in-order pipe may start. The chip's pipes and the replay of a recorded
// launch both keep their time with this.
#pragma once

#include <algorithm>
#include <vector>

#include "models/observer.h"

namespace aicsim::models {

// A moment, and the event that led to it.
struct Milestone {
  Cycles time = 0;
  EventId event = kLaunchStart;
};

// An entry enters the bounded queue, departs from it as it starts, and completes.
class PipeClock {
 public:
  explicit PipeClock(size_t queue_depth) : departures_(queue_depth) {}

  // With an empty queue.
  void Restart(Milestone start) {
    free_ = drained_ = start;
    std::ranges::fill(departures_, Milestone{});
    queued_ = enter_slot_ = depart_slot_ = 0;
  }

  // Whether the time at which the queue has room is known yet, and that time.
  bool KnowsRoom() const { return queued_ < departures_.size(); }
  const Milestone& room() const { return departures_[enter_slot_]; }
  // When the next entry may start.
  const Milestone& free() const { return free_; }
  // When all entries so far have landed.
  const Milestone& drained() const { return drained_; }

  void Enter() {
    ++queued_;
    Step(enter_slot_);
  }

  void Depart(Role role, Milestone start) {
    departures_[depart_slot_] = role == Role::kSignal ? free_ : start;
    --queued_;
    Step(depart_slot_);
  }

  void Complete(Role role, EventId event, Cycles released, Cycles end) {
    if (role == Role::kSignal) return;
    free_ = {released, event};
    if (end >= drained_.time) drained_ = {end, event};
  }

  static constexpr bool AwaitsLanding(Role role) {
    return role == Role::kSignal || role == Role::kBarrier;
  }

 private:
  void Step(size_t& slot) const { slot = slot + 1 == departures_.size() ? 0 : slot + 1; }

  std::vector<Milestone> departures_;  // When each slot of the queue was last left.
  size_t queued_ = 0;
  size_t enter_slot_ = 0;
  size_t depart_slot_ = 0;
  Milestone free_;
  Milestone drained_;
};

// Under the unit flag, Mmad and Fixpipe trail each other by `lag` at both ends.
struct Trailing {
  Cycles earliest_start;
  Cycles earliest_release;

  Trailing(Cycles ahead_start, Cycles ahead_released, Cycles lag)
      : earliest_start(ahead_start + lag), earliest_release(ahead_released + lag) {}

  // Work of a known length lies at the end.
  Cycles Start(Cycles occupancy) const {
    return std::max(earliest_start, earliest_release - occupancy);
  }
};

}  // namespace aicsim::models
