#include "sim/timeline/gap.h"

#include <utility>

namespace aicsim::timeline {

const char* Name(WaitReason reason) {
  constexpr const char* kNames[] = {"barrier", "other core", "full queue", "launch",
                                    "no more work"};
  return reason < WaitReason::kBarrier ? Name(static_cast<isa::Pipe>(reason))
                                       : kNames[Index(reason) - Index(WaitReason::kBarrier)];
}

void Gap::Add(Cycles until, const Wait& wait) {
  const Cycles cycles = until - std::exchange(end_, until);
  const auto known =
      std::ranges::find(parts_, wait.reason, [](const Part& part) { return part.wait.reason; });
  Part& part = known != parts_.end() ? *known : parts_.emplace_back();
  const Cycles sum = part.wait.cycles + cycles;
  if (cycles >= part.longest) part = {wait, cycles, until};
  part.wait.cycles = sum;
}

void Gap::Close(Cycles busy_until, std::vector<Wait>& waits) {
  // Less than this is the rounding of stored times.
  constexpr Cycles kShortest = 0.001;
  waits.clear();
  std::ranges::sort(parts_, {}, &Part::longest_end);
  for (const Part& part : parts_) {
    if (part.wait.cycles >= kShortest || part.wait.reason == WaitReason::kOtherCore)
      waits.push_back(part.wait);
  }
  parts_.clear();
  end_ = std::max(end_, busy_until);
}

}  // namespace aicsim::timeline
