// A core's event flags and mutexes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "models/core/operation.h"
#include "models/diagnosis/finding.h"

namespace aicsim::models {

// "MTE2_V", as in HardEvent.
std::string EventName(const Flag& flag);

// Sets meet their waits first in, first out, however far the setting pipe has run ahead, which
// TQue's reuse of ids relies on. The manual leaves a second set before the first wait undefined.
// Shipped kernels do it and work, but it hangs a barrier over all pipes that comes before the wait.
class Flags {
 public:
  static constexpr int kIds = 16;
  static constexpr uint8_t kAutoSyncId = kIds - 1;  // Out of every program's reach.

  struct State {
    int balance = 0;         // Sets less waits, as issued.
    bool left_over = false;  // From an earlier block.
    SiteId last_set = kUnknownSite;
    SiteId set_before = kUnknownSite;
    std::vector<Milestone> arrivals;
  };

  static constexpr size_t kCount = size_t{isa::kPipeCount} * isa::kPipeCount * kIds;
  static constexpr size_t IndexOf(const Flag& flag) {
    return (Index(flag.from) * isa::kPipeCount + Index(flag.to)) * kIds + flag.id;
  }

  State& operator[](const Flag& flag) { return states_[IndexOf(flag)]; }
  const State& operator[](const Flag& flag) const { return states_[IndexOf(flag)]; }

  void IssueSet(const Event& set, Findings& findings);
  void IssueWait(const Event& wait);
  void IssueDrain(const Event& barrier, Findings& findings) const;
  // Warns of each flag that is still set. It stays set for the core's next block.
  void EndBlock(CoreId core, Findings& findings);

 private:
  std::array<State, kCount> states_;
  std::vector<Flag> used_;
  std::array<bool, kCount> is_used_{};
};

// Locks are granted in the order that they were issued.
struct Mutex {
  static constexpr int kIds = 32;

  uint64_t locks_issued = 0;
  uint64_t unlocks_issued = 0;
  uint64_t unlocks_done = 0;
  Milestone released;
};

}  // namespace aicsim::models
