// The accesses of one launch to one GM allocation, or those of threads with segments to one UB.
// A block that has yet to start knows of none, so none can be dropped for being old.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "sim/checker/access_set.h"
#include "sim/checker/small_accesses.h"

namespace aicsim::sim {

class GmHistory {
 public:
  GmHistory(AccessSet::Limits limits, SegmentGraph& graph)
      : limits_(limits), graph_(graph), reads_(limits), writes_(limits) {}

  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts) {
    // Reads first: a search ends at some number of conflicts, and those with writes may be
    // harmless.
    if (visitor.writes()) Search(reads_, visitor, access, clock, conflicts);
    for (auto& [mode, updates] : atomics_) {
      const bool commute = visitor.kind == isa::AccessKind::kAtomic &&
                           (mode == visitor.atomic_mode || mode == 0 || visitor.atomic_mode == 0);
      if (!commute) Search(updates, visitor, access, clock, conflicts);
    }
    FindWrites(visitor, access, clock, conflicts);
  }

  void FindWrites(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                  std::vector<Conflict>& conflicts) {
    Search(writes_, visitor, access, clock, conflicts);
  }

  void Add(const Visitor& visitor, const isa::Access& access) {
    KindOf(visitor).patterns.Add(visitor, access.begin(), access.bursts);
  }

  // A write stands for the small accesses before it, which it follows or has been judged against.
  void AddSmall(const Visitor& visitor, isa::ByteRange bytes) {
    if (visitor.kind == isa::AccessKind::kWrite) {
      reads_.small.Erase(bytes);
      writes_.small.Erase(bytes);
      for (auto& [mode, updates] : atomics_) updates.small.Erase(bytes);
    }
    KindOf(visitor).small.Add(visitor, bytes);
  }

  bool may_have_missed() const {
    return reads_.may_have_missed() || writes_.may_have_missed() ||
           std::ranges::any_of(atomics_,
                               [](const auto& entry) { return entry.second.may_have_missed(); });
  }

 private:
  struct Kind {
    explicit Kind(AccessSet::Limits limits) : patterns(limits) {}
    bool may_have_missed() const { return patterns.may_have_missed() || small.may_have_missed(); }

    AccessSet patterns;
    SmallAccesses small;
  };

  Kind& KindOf(const Visitor& visitor) {
    if (visitor.kind == isa::AccessKind::kAtomic)
      return atomics_.try_emplace(visitor.atomic_mode, limits_).first->second;
    return visitor.writes() ? writes_ : reads_;
  }

  void Search(Kind& kind, const Visitor& visitor, const isa::Access& access, const Clock& clock,
              std::vector<Conflict>& conflicts) {
    const auto known = std::ssize(conflicts);
    kind.patterns.FindConflicts(visitor, access.begin(), access.bursts, clock, conflicts);
    conflicts.erase(std::remove_if(conflicts.begin() + known, conflicts.end(),
                                   [&](const Conflict& conflict) {
                                     return graph_.Orders(conflict.earlier, visitor, clock);
                                   }),
                    conflicts.end());
    kind.small.FindConflicts(visitor, access, clock, graph_, conflicts);
  }

  AccessSet::Limits limits_;
  SegmentGraph& graph_;
  Kind reads_;
  Kind writes_;
  std::map<uint8_t, Kind> atomics_;  // By mode.
};

}  // namespace aicsim::sim
