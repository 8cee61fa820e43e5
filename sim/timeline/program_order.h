// Events arrive pipe by pipe, but a scalar unit issues them in program order. This holds each event
// back until all that its core issued before it is known.
#pragma once

#include <functional>

#include "sim/timeline/recording.h"

namespace aicsim::timeline {

struct Arrival {
  EventId id = models::kLaunchStart;
  Record record;
};

// Each event is visited by these in turn. Only `issue` is required.
struct ArrivalVisitors {
  std::function<void(const Arrival&)> arrive = {};
  // In its core's program order, unless its pipe held it for very long.
  std::function<void(const Arrival&)> issue = {};
  // In order of arrival. All that held the scalar unit up is executed before an event is issued.
  std::function<void(const Arrival&)> execute = {};

  // Marks the place in program order of an entry that arrives too late for it, or never.
  std::function<void(CoreId core, uint32_t sequence)> pass_over = {};
  // Takes such an entry in place of `issue`.
  std::function<void(const Arrival&)> issue_late = {};
};

void ForEachInProgramOrder(const Recording& recording, const Launch& launch,
                           const ArrivalVisitors& visitors);

}  // namespace aicsim::timeline
