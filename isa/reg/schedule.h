// The order in which the host runs a vector function's steps, and where it keeps their results.
//
// Where the rounds of a loop allow it, one step runs for many rounds at once, on registers that lie
// end to end. The results are those of program order.
#pragma once

#include <vector>

#include "isa/reg/used_bytes.h"

namespace aicsim::isa::reg {

class Schedule {
 public:
  // So many rounds of a few values stay in the host's nearest cache.
  static constexpr uint32_t kMostRounds = 32;
  static constexpr uint32_t kRunBytes = kMostRounds * kRegisterBytes;

  // A place is an offset into the host's file of registers, which begins with these.
  static constexpr uint32_t kZeros = 0;
  static constexpr uint32_t kUnset = kZeros + kRunBytes;  // A register that nothing has written.
  static constexpr uint32_t kGathered = kUnset + kRegisterBytes;  // A run for each Slot.
  static constexpr uint32_t kConstants = kGathered + kSlots * kRunBytes;
  static constexpr uint32_t kEveryLane = UINT32_MAX;  // In place of a mask that leaves none out.

  // The same step in several rounds.
  struct Task {
    uint32_t first = 0;
    uint32_t period = 0;
    uint32_t rounds = 1;
    // One Compute serves all rounds, with what follows, if they have the same argument.
    bool at_once = false;
    uint32_t operands[kSlots] = {};
    // For an operand whose registers are to be gathered first: the bytes of each.
    uint16_t gathered[kSlots] = {};

    uint32_t StepIn(uint32_t round) const { return first + round * period; }
  };

  // With `keeps_all`, no result takes the place of another.
  Schedule(const Program& program, const KnownMasks& masks, const UsedBytes& used,
           uint64_t ub_bytes, bool keeps_all);

  const std::vector<Task>& tasks() const { return tasks_; }
  const std::vector<std::byte>& constants() const { return constants_; }
  uint32_t file_bytes() const { return file_bytes_; }

  uint32_t PlaceOf(Result result) const { return places_[result]; }
  uint32_t PlaceOf(uint32_t step, Slot slot) const { return operands_[step][slot]; }

 private:
  void PlaceConstants(const Program& program, const KnownMasks& masks);
  void PlaceResults(const Program& program, bool keeps_all);
  void PlaceOperands(const Program& program, const KnownMasks& masks, const UsedBytes& used);
  void JoinOperands(const Program& program, Task& task) const;

  std::vector<Task> tasks_;
  std::vector<std::byte> constants_;
  std::vector<uint32_t> places_;                        // By Result.
  std::vector<std::array<uint32_t, kSlots>> operands_;  // By step.
  uint32_t file_bytes_ = 0;
};

}  // namespace aicsim::isa::reg
