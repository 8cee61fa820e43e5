// The bars of a timeline. Flags and barriers get none: a gap in a lane is idle time, and the bar
// after it says what the pipe waited for.
#pragma once

#include <functional>

#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::timeline {

// Shorter stretches of the kernel's own code would bury the scalar lane.
inline constexpr Cycles kShortestScalarSlice = 16;

inline constexpr OperationId kNoOperation = UINT32_MAX;

struct Slice {
  EventId id = models::kLaunchStart;
  Record record;
  bool scalar_work = false;  // The kernel's own code that led up to the event.
  // From the start of the first launch. The bar ends early where its pipe's next one begins.
  Cycles begin = 0;
  Cycles end = 0;
  // The longest wait in the gap before it, and the instruction whose end let that wait pass.
  OperationId wait = kNoOperation;
  float waited = 0;
  EventId waited_for = models::kLaunchStart;

  isa::Pipe pipe() const { return scalar_work ? isa::Pipe::kScalar : record.pipe; }
};

// Returns how many bars the selection left out. Bars of one lane never overlap. They come in order
// of time, except on scalar lanes.
uint64_t ForEachSlice(const Recording& recording, const Launch& launch, const Selection& selection,
                      const std::function<void(const Slice&)>& visit);

}  // namespace aicsim::timeline
