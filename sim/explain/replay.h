// Times a recorded launch again as if the kernel had been changed. Instructions keep their recorded
// costs and wait for each other by the pipes' rules, so a gain ends where the next limit begins.
#pragma once

#include <array>
#include <vector>

#include "sim/timeline/recording.h"

namespace aicsim::explain {

struct Scenario {
  // By operation: the share of each penalty that is gone.
  std::vector<std::array<float, models::kPenaltyCount>> cured = {};
  // By operation: these waits and barriers give way to just the order that the data needs.
  std::vector<bool> relaxed = {};
  // By operation: these wait for a buffer that was freed one turn earlier, as with one more buffer.
  std::vector<bool> buffered = {};
  double scalar_share = 1;  // Of the scalar unit's work that is left.
};

// When the last block would end, in each scenario.
std::vector<models::Cycles> Replay(const timeline::Recording& recording,
                                   const timeline::Launch& launch,
                                   const std::vector<Scenario>& scenarios);

// Data flows in the order of isa::Pipe, so a signal against it gives a buffer back.
constexpr bool FreesBuffer(isa::Pipe from, isa::Pipe to) {
  return from > to && to != isa::Pipe::kScalar;
}

}  // namespace aicsim::explain
