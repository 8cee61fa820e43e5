// The gathers from and scatters to one UB: for each element, the last that touched it.
#pragma once

#include <vector>

#include "isa/places.h"
#include "sim/checker/visit.h"

namespace aicsim::sim {

class ScatteredHistory {
 public:
  bool empty() const { return tables_.empty(); }
  void Clear() { tables_.clear(); }

  // `hull` holds all the places, which count from `base`.
  void Add(const Visitor& visitor, uint64_t base, const isa::Places& places, isa::ByteRange hull);
  // Adds one conflict for each kind and size of element that has any.
  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts) const;

 private:
  struct Mark {
    Stamp stamp = 0;
    models::SiteId site = models::kUnknownSite;
  };
  struct Table {
    Visitor newest;
    int element_shift;
    isa::ByteRange hull = {};
    std::vector<Mark> marks = {};
  };

  std::vector<Table> tables_;
};

}  // namespace aicsim::sim
