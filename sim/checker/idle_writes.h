// Writes of a flag that leave it as it was. A poll cannot tell that they have come.
#pragma once

#include <optional>
#include <unordered_map>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class IdleWrites {
 public:
  static bool MayBeAFlag(const isa::Bursts& bursts) { return bursts.bytes() <= kLargestFlag; }

  void Add(const Visitor& write, bool is_idle) {
    Line& line = lines_[KeyOf(write)];
    if (is_idle) {
      line.last_idle = write.stamp;
    } else {
      line.last_change = write;
    }
  }

  // The write that a poll really sees: this one, or else the last of its line that changed a byte.
  std::optional<Visitor> SeenInPlaceOf(const Conflict& write) const {
    const auto found = lines_.find(KeyOf(write.earlier));
    if (found == lines_.end() || !MayBeAFlag(write.bursts)) return write.earlier;
    const auto& [last_change, last_idle] = found->second;
    const Stamp stamp = write.earlier.stamp;
    const bool is_idle = stamp <= last_idle && (!last_change || last_change->stamp < stamp);
    return is_idle ? last_change : write.earlier;
  }

 private:
  static constexpr uint64_t kLargestFlag = 64;

  struct Line {
    std::optional<Visitor> last_change;
    Stamp last_idle = 0;
  };

  static uint64_t KeyOf(const Visitor& write) { return uint64_t{write.actor} << 32 | write.site; }

  std::unordered_map<uint64_t, Line> lines_;
};

}  // namespace aicsim::sim
