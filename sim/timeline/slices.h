// The bars of a timeline. Flags and barriers get none: a gap in a lane is idle time, and the bar
// after it says what the pipe waited for.
#pragma once

#include <functional>

#include "sim/timeline/gap.h"
#include "sim/timeline/recording.h"
#include "sim/timeline/selection.h"

namespace aicsim::timeline {

// Shorter stretches of the kernel's own code would bury the scalar lane.
inline constexpr Cycles kShortestScalarSlice = 16;

struct Slice {
  enum class Kind : uint8_t {
    kInstruction,
    kScalarCode,  // The kernel's own code that led up to the event.
    kOpenWait,    // A wait that a deadlock never ended.
    kBlockEnd,    // It has no length, and only closes the scalar lane's last gap.
  };

  EventId id = models::kLaunchStart;
  Kind kind = Kind::kInstruction;
  Record record;
  // From the start of the first launch. The bar ends early where its pipe's next one begins.
  Cycles begin = 0;
  Cycles end = 0;
  // They fill the gap before it. A cross-core flag that it follows is listed even if it cost
  // nothing.
  std::vector<Wait> waits;

  isa::Pipe pipe() const { return kind == Kind::kScalarCode ? isa::Pipe::kScalar : record.pipe; }
  size_t lane() const { return size_t{record.core} * isa::kPipeCount + isa::Index(pipe()); }
  bool is_work() const { return kind == Kind::kInstruction || kind == Kind::kScalarCode; }
};

// The slices of one lane come in order of time, and never overlap.
void ForEachSlice(const Recording& recording, const Launch& launch,
                  const std::function<void(const Slice&)>& visit);

// Returns how many the selection left out, the ends of blocks aside.
uint64_t ForEachSlice(const Recording& recording, const Launch& launch, const Selection& selection,
                      const std::function<void(const Slice&)>& visit);

}  // namespace aicsim::timeline
