// What every module of a chip shares: the clock, GM, the observers and the launch that is running.
#pragma once

#include <cmath>
#include <optional>
#include <systemc>
#include <vector>

#include "models/chip.h"
#include "models/core/executor.h"
#include "models/core/operation.h"

namespace aicsim::models {

class Environment : public ChipSurroundings {
 public:
  Environment(const ChipSurroundings& surroundings, int cores)
      : ChipSurroundings(surroundings), executor(gm, cores, threads, timing_only) {}

  Executor executor;
  OperationPool operations;
  const Kernel* kernel = nullptr;
  Cycles last_progress = 0;  // When a core last ended a block or moved on in GM.

  void BeginLaunch(const Kernel& launched) {
    kernel = &launched;
    last_progress = 0;
    horizon_ = 0;
    events_ = 0;
    origin_ = sc_core::sc_time_stamp().value();
  }

  // How long SystemC's time has to go until `time`: zero once it is there.
  sc_core::sc_time Until(Cycles time) const {
    const uint64_t tick = origin_ + static_cast<uint64_t>(time * kTicksPerCycle) + 1;
    const uint64_t now = sc_core::sc_time_stamp().value();
    return tick > now ? sc_core::sc_time::from_value(tick - now) : sc_core::SC_ZERO_TIME;
  }

  // Numbers the event and shows it to the observers.
  void Publish(Event& event) {
    event.id = ++events_;
    horizon_ = std::max(horizon_, event.end());
    for (Observer* observer : observers) observer->OnEvent(event);
  }

  // The latest time that any event has reached.
  Cycles horizon() const { return horizon_; }

  // Ends the launch. Only the first call counts.
  void Stop(Finding finding) {
    if (fault_) return;
    fault_ = finding;
    findings.Add(std::move(finding));
    if (sc_core::sc_get_status() == sc_core::SC_RUNNING) sc_core::sc_pause();
  }

  const std::optional<Finding>& fault() const { return fault_; }

 private:
  static constexpr double kTicksPerCycle = 16;

  uint64_t origin_ = 0;
  EventId events_ = 0;
  Cycles horizon_ = 0;
  std::optional<Finding> fault_;
};

}  // namespace aicsim::models
