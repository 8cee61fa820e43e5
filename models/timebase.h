// Chip time: core cycles since the chip was last idle, and their place on SystemC's time.
// Counting anew keeps a launch's times exact to the last bit, however much ran before it.
#pragma once

#include <algorithm>
#include <systemc>

#include "models/platform/platform.h"

namespace aicsim::models {

class Timebase {
 public:
  explicit Timebase(const Platform& platform)
      : ticks_per_cycle_(sc_core::sc_time(1, sc_core::SC_US).to_double() / platform.clock_mhz) {}

  void Restart() { origin_ = Tick(); }

  sc_core::sc_time origin() const { return sc_core::sc_time::from_value(origin_); }
  double ticks_per_cycle() const { return ticks_per_cycle_; }
  Cycles Now() const { return static_cast<double>(Tick() - origin_) / ticks_per_cycle_; }

  // The first tick after `time`.
  sc_core::sc_time At(Cycles time) const { return sc_core::sc_time::from_value(TickOf(time)); }
  bool HasCome(Cycles time) const { return TickOf(time) <= Tick(); }

  // In the next delta cycle, if the time has come.
  void Notify(sc_core::sc_event& event, Cycles time) {
    const uint64_t now = Tick();
    const uint64_t tick = std::max(TickOf(time), now);
    last_alarm_ = std::max(last_alarm_, tick);
    event.notify(sc_core::sc_time::from_value(tick - now));
  }

  // Whether a notification may still be to come.
  bool has_alarm() const { return last_alarm_ >= Tick(); }

 private:
  uint64_t Tick() const { return context_->time_stamp().value(); }
  uint64_t TickOf(Cycles time) const {
    return origin_ + static_cast<uint64_t>(static_cast<int64_t>(time * ticks_per_cycle_)) + 1;
  }

  const sc_core::sc_simcontext* context_ = sc_core::sc_get_curr_simcontext();
  double ticks_per_cycle_;
  uint64_t origin_ = 0;
  uint64_t last_alarm_ = 0;
};

}  // namespace aicsim::models
