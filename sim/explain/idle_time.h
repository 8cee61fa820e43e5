// Splits each pipe's time into work and the things that it waited for.
#pragma once

#include <array>
#include <vector>

#include "sim/explain/explanation.h"
#include "sim/explain/totals.h"

namespace aicsim::explain {

class IdleTime {
 public:
  IdleTime(const Recording& recording, const Launch& launch);

  void Add(models::EventId id, const Record& record);
  std::vector<PipeTime> Finish(const Totals& totals) const;

 private:
  // The first values are the pipes.
  enum Reason : uint8_t {
    kBarrier = isa::kPipeCount,
    kOtherCore,
    kFullQueue,
    kLaunch,   // Before the core's block starts, and between blocks.
    kNoWork,   // After the pipe's last instruction.
    kReasons,  // Their number.
  };

  struct Lane {
    bool worked = false;
    Cycles accounted = 0;  // Up to this time.
    Cycles busy = 0;
    std::array<Cycles, kReasons> idle{};
  };

  // What an event stands for to those that it holds up.
  struct Holder {
    isa::Pipe pipe;
    Reason when_it_holds_the_scalar_unit;
  };

  Reason StallReason(models::EventId id, const Record& record) const;

  const Recording& recording_;
  const Launch& launch_;
  std::vector<Lane> lanes_;
  timeline::Recent<Holder> holders_;
};

}  // namespace aicsim::explain
