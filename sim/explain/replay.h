// Times a recorded launch again as if the kernel had been changed. Instructions keep their recorded
// costs and wait for each other by the pipes' rules, so a gain ends where the next limit begins.
#pragma once

#include <array>
#include <vector>

#include "sim/timeline/recording.h"

namespace aicsim::explain {

// What a change does to the events of one operation.
struct Edit {
  std::array<float, models::kPenaltyCount> cured{};  // The share of each penalty that is gone.
  // The shares that are left. Table walks stay.
  float occupancy = 1;
  float latency = 1;
  float scalar = 1;  // Of the code before it.

  bool relaxed = false;    // The wait or barrier gives way to just the order that the data needs.
  bool dropped = false;    // It is gone, with the need for it.
  bool buffered = false;   // It waits for what it did an iteration before, as with one more buffer.
  bool early = false;      // It is issued an iteration before.
  bool unit_flag = false;  // The wait gives way to unit flags between the work on both sides.
};

using Scenario = std::vector<Edit>;  // By operation.

// When the last block would end, in each scenario.
std::vector<models::Cycles> Replay(const timeline::Recording& recording,
                                   const timeline::Launch& launch,
                                   const std::vector<const Scenario*>& scenarios);

// Data flows in the order of isa::Pipe, so a signal against it gives a buffer back.
constexpr bool FreesBuffer(isa::Pipe from, isa::Pipe to) {
  return from > to && to != isa::Pipe::kScalar;
}

}  // namespace aicsim::explain
