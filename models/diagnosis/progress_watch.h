// When a launch last got anywhere, which tells an endless loop from a long one.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "models/observer.h"

namespace aicsim::models {

class ProgressWatch {
 public:
  explicit ProgressWatch(size_t cores) : cores_(cores) {}

  Cycles last() const { return last_; }

  void NoteBlockEnd(Cycles time) { last_ = time; }

  // Traffic to a place in GM other than the core's last few counts.
  void NoteGmTraffic(CoreId core, const isa::Description& description, Cycles time) {
    Recent& recent = cores_[core];
    for (const isa::Access& access : description.accesses) {
      if (access.at.memory != isa::Memory::kGm ||
          std::ranges::count(recent.places, access.begin()) > 0) {
        continue;
      }
      recent.places[recent.next++ % recent.places.size()] = access.begin();
      last_ = std::max(last_, time);
    }
  }

 private:
  struct Recent {
    std::array<uint64_t, 8> places{};
    size_t next = 0;
  };

  std::vector<Recent> cores_;
  Cycles last_ = 0;
};

}  // namespace aicsim::models
