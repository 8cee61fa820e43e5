// The time before a bar of a timeline, split by what its pipe waited for.
#pragma once

#include <vector>

#include "sim/timeline/record.h"

namespace aicsim::timeline {

inline constexpr OperationId kNoOperation = UINT32_MAX;

// The first values are the pipes, whose flags it waited for. The scalar pipe also stands for the
// kernel's own code.
enum class WaitReason : uint8_t {
  kBarrier = isa::kPipeCount,
  kOtherCore,
  kFullQueue,
  kLaunch,  // Before the core's block starts, and between blocks.
  kNoWork,  // After the pipe's last instruction of a block.
};
inline constexpr int kWaitReasonCount = static_cast<int>(WaitReason::kNoWork) + 1;

constexpr WaitReason WaitingFor(isa::Pipe pipe) { return static_cast<WaitReason>(pipe); }
constexpr int Index(WaitReason reason) { return static_cast<int>(reason); }
const char* Name(WaitReason reason);

struct Wait {
  WaitReason reason = WaitingFor(isa::Pipe::kScalar);
  OperationId at = kNoOperation;         // The call that waited, or that held the scalar unit.
  EventId until = models::kLaunchStart;  // The instruction whose end let it pass.
  Cycles cycles = 0;
};

// Keeps one Wait for each reason, with the call of its longest stretch.
class Gap {
 public:
  // Gives the time from its end so far to `until` to this wait.
  void Extend(Cycles until, const Wait& wait) {
    if (until > end_) Add(until, wait);
  }
  // Lists a wait even though it took no time.
  void Mention(const Wait& wait) { Add(end_, wait); }
  // Hands over the waits in the order of their longest stretches. The next gap begins at
  // `busy_until`.
  void Close(Cycles busy_until, std::vector<Wait>& waits);

  Cycles end() const { return end_; }

 private:
  struct Part {
    Wait wait;
    Cycles longest = 0;
    Cycles longest_end = 0;
  };

  void Add(Cycles until, const Wait& wait);

  std::vector<Part> parts_;
  Cycles end_ = 0;
};

}  // namespace aicsim::timeline
