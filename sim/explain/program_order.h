// Events arrive pipe by pipe, but a scalar unit issues them in program order. This holds each event
// back until all that its core issued before it is known.
#pragma once

#include <functional>

#include "sim/timeline/recording.h"

namespace aicsim::explain {

struct Arrival {
  models::EventId id = models::kLaunchStart;
  timeline::Record record;
};

using ArrivalVisitor = std::function<void(const Arrival&)>;

// Each event is visited twice: by `issue` in its core's program order, and later by `execute` in
// order of arrival. All that held the scalar unit up has been executed before an event is issued.
void ForEachInProgramOrder(const timeline::Recording& recording, const timeline::Launch& launch,
                           const ArrivalVisitor& issue, const ArrivalVisitor& execute);

}  // namespace aicsim::explain
