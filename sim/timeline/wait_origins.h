// What each entry of a launch waited for, and the instruction that ended the wait.
#pragma once

#include <vector>

#include "sim/timeline/gap.h"
#include "sim/timeline/program_order.h"

namespace aicsim::timeline {

struct Entry {
  Arrival event;
  Wait wait;                      // What kept it from starting, or a barrier from ending.
  Wait scalar_wait;               // What last stalled its scalar unit.
  bool awaited_own_pipe = false;  // That was the entry before it, so its queue was empty.
};

class WaitOrigins {
 public:
  WaitOrigins(const Recording& recording, const Launch& launch)
      : operations_(recording.operations()),
        lanes_(recording.lane_count()),
        origins_(launch.events) {}

  // For every event, in order of arrival.
  void Note(const Arrival& event);
  // For one of the latest events.
  Entry Explain(const Arrival& event);

 private:
  // What an event stands for to those that it holds up.
  struct Origin {
    EventId instruction = models::kLaunchStart;
    isa::Pipe pipe = isa::Pipe::kScalar;  // Of the event itself.
    bool awaited_own_pipe = false;
  };

  struct Lane {
    EventId entry = models::kLaunchStart;  // The last that held it.
    EventId origin = models::kLaunchStart;
  };

  Origin OriginOf(Link link, EventId from) const;
  Wait WaitOf(const Arrival& event);

  const OperationTable& operations_;
  std::vector<Lane> lanes_;
  Recent<Origin> origins_;
};

}  // namespace aicsim::timeline
