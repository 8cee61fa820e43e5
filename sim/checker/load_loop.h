// Equal loads that one line issues back to back, at even steps: most of a matmul's instructions.
// MTE1 orders itself and nothing can come between them, so they are judged as one instruction.
#pragma once

#include <algorithm>
#include <vector>

#include "models/observer.h"

namespace aicsim::sim {

class LoadLoop {
 public:
  static bool CanStart(const models::Event& event) {
    return event.pipe == isa::Pipe::kMte1 && event.kind == models::EventKind::kInstruction;
  }

  void Start(const models::Event& event) {
    name = event.description->name;
    core = event.core;
    site = event.site;
    sequence = event.sequence;
    accesses = event.description->accesses;
    loads_ = 1;
  }

  bool Extend(const models::Event& event) {
    if (event.sequence != sequence + 1 || event.site != site || event.core != core ||
        !CanStart(event) || event.description->name != name ||
        !std::ranges::equal(accesses, event.description->accesses,
                            [&](auto& loop, auto& next) { return Continues(loop, next); })) {
      return false;
    }
    for (size_t i = 0; i < accesses.size(); ++i) {
      isa::Bursts& bursts = accesses[i].bursts;
      if (loads_ == 1)
        bursts.outer_stride = event.description->accesses[i].begin() - accesses[i].begin();
      ++bursts.outer_count;
    }
    ++loads_;
    ++sequence;
    return true;
  }

  const char* name = "";
  models::CoreId core = 0;
  models::SiteId site = models::kUnknownSite;
  uint64_t sequence = 0;              // Of the last load.
  std::vector<isa::Access> accesses;  // Each load is one of their outer groups.

 private:
  bool Continues(const isa::Access& loop, const isa::Access& next) const {
    const isa::Bursts& bursts = loop.bursts;
    return next.at.memory == loop.at.memory && next.at.sub_block == loop.at.sub_block &&
           next.kind == loop.kind && bursts.outer_count == loads_ && next.bursts.outer_count == 1 &&
           next.bursts.length == bursts.length && next.bursts.count == bursts.count &&
           next.bursts.stride == bursts.stride &&
           (loads_ == 1 ? next.begin() >= loop.begin()
                        : next.begin() == loop.begin() + loads_ * bursts.outer_stride);
  }

  uint32_t loads_ = 0;
};

}  // namespace aicsim::sim
