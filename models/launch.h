// All the state of one launch on the chip. Its times count from its beginning.
#pragma once

#include <functional>
#include <optional>
#include <systemc>

#include "models/chip.h"
#include "models/diagnosis/progress_watch.h"
#include "models/sync/cross_core.h"

namespace aicsim::models {

class Launch {
 public:
  // `stopped` is notified at a fault. `wake` is told of each core that a cross-core flag reaches.
  Launch(LaunchRequest request, const Platform& platform, sc_core::sc_event& stopped,
         std::function<void(CoreId)> wake)
      : request_(std::move(request)),
        stopped_(stopped),
        cross_core_(kernel().type, blocks(), findings(), std::move(wake)),
        progress_(platform.cube_cores * kCoresPerGroup) {}

  const Kernel& kernel() const { return request_.kernel; }
  uint32_t blocks() const { return request_.blocks; }
  Cycles earliest() const { return request_.earliest; }
  Findings& findings() const { return *request_.findings; }
  const std::vector<Observer*>& observers() const { return request_.observers; }

  CrossCore& cross_core() { return cross_core_; }
  ProgressWatch& progress() { return progress_; }

  void Begin(Cycles chip_time, Cycles device_time) {
    chip_begin_ = chip_time;
    device_begin_ = device_time;
  }
  Cycles ChipTime(Cycles time) const { return chip_begin_ + time; }
  Cycles DeviceTime(Cycles time) const { return device_begin_ + time; }

  // Numbers the event and shows it to the observers.
  void Publish(Event& event) {
    event.id = ++events_;
    horizon_ = std::max(horizon_, event.end());
    for (Observer* observer : request_.observers) observer->OnEvent(event);
  }
  // The latest time that any event has reached.
  Cycles horizon() const { return horizon_; }

  // Ends the launch. Only the first call counts.
  void Stop(Finding finding) {
    if (fault_) return;
    fault_ = finding;
    findings().Add(std::move(finding));
    stopped_.notify(sc_core::SC_ZERO_TIME);
  }
  const std::optional<Finding>& fault() const { return fault_; }

 private:
  LaunchRequest request_;
  sc_core::sc_event& stopped_;
  Cycles chip_begin_ = 0;
  Cycles device_begin_ = 0;
  EventId events_ = 0;
  Cycles horizon_ = 0;
  std::optional<Finding> fault_;
  CrossCore cross_core_;
  ProgressWatch progress_;
};

}  // namespace aicsim::models
