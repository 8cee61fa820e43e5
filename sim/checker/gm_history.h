// The accesses of one launch to one GM allocation.
// A block that has yet to start knows of none, so none can be dropped for being old.
#pragma once

#include <vector>

#include "sim/checker/access_set.h"

namespace aicsim::sim {

class GmHistory {
 public:
  explicit GmHistory(AccessSet::Limits limits)
      : reads_(limits), writes_(limits), atomics_(limits) {}

  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts) {
    const auto search = [&](AccessSet& set) {
      set.FindConflicts(visitor, access.begin(), access.bursts, clock, conflicts);
    };
    // Reads first: a search ends at some number of conflicts, and those with writes may be
    // harmless.
    if (visitor.writes()) search(reads_);
    if (visitor.kind != isa::AccessKind::kAtomic) search(atomics_);
    search(writes_);
  }

  void Add(const Visitor& visitor, const isa::Access& access) {
    AccessSet& set = visitor.kind == isa::AccessKind::kAtomic ? atomics_
                     : visitor.writes()                       ? writes_
                                                              : reads_;
    set.Add(visitor, access.begin(), access.bursts);
  }

  AccessSet& writes() { return writes_; }
  bool may_have_missed() const {
    return reads_.may_have_missed() || writes_.may_have_missed() || atomics_.may_have_missed();
  }

 private:
  AccessSet reads_;
  AccessSet writes_;
  AccessSet atomics_;
};

}  // namespace aicsim::sim
