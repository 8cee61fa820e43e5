// The accesses of one launch to one GM allocation.
// A block that has yet to start knows of none, so none can be dropped for being old.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "sim/checker/access_set.h"

namespace aicsim::sim {

class GmHistory {
 public:
  explicit GmHistory(AccessSet::Limits limits) : limits_(limits), reads_(limits), writes_(limits) {}

  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts) {
    const auto search = [&](AccessSet& set) {
      set.FindConflicts(visitor, access.begin(), access.bursts, clock, conflicts);
    };
    // Reads first: a search ends at some number of conflicts, and those with writes may be
    // harmless.
    if (visitor.writes()) search(reads_);
    for (auto& [mode, updates] : atomics_) {
      const bool commute = visitor.kind == isa::AccessKind::kAtomic &&
                           (mode == visitor.atomic_mode || mode == 0 || visitor.atomic_mode == 0);
      if (!commute) search(updates);
    }
    search(writes_);
  }

  void Add(const Visitor& visitor, const isa::Access& access) {
    AccessSet& set = visitor.kind == isa::AccessKind::kAtomic
                         ? atomics_.try_emplace(visitor.atomic_mode, limits_).first->second
                     : visitor.writes() ? writes_
                                        : reads_;
    set.Add(visitor, access.begin(), access.bursts);
  }

  AccessSet& writes() { return writes_; }
  bool may_have_missed() const {
    return reads_.may_have_missed() || writes_.may_have_missed() ||
           std::ranges::any_of(atomics_,
                               [](const auto& entry) { return entry.second.may_have_missed(); });
  }

 private:
  AccessSet::Limits limits_;
  AccessSet reads_;
  AccessSet writes_;
  std::map<uint8_t, AccessSet> atomics_;  // By mode.
};

}  // namespace aicsim::sim
