// The bytes of one memory that hold no defined value, and where each came from.
#pragma once

#include <algorithm>
#include <vector>

#include "isa/footprint.h"
#include "models/diagnosis/source_sites.h"

namespace aicsim::sim {

struct Provenance {
  bool was_read = false;                  // False for bytes that nothing has touched.
  isa::Memory memory = isa::Memory::kGm;  // Where never-written bytes were first read, and by whom.
  models::SiteId reader = models::kUnknownSite;
  models::SiteId writer = models::kUnknownSite;  // Who put them here.

  bool operator==(const Provenance&) const = default;
};

class UndefinedBytes {
 public:
  struct Piece {
    isa::ByteRange range;
    Provenance from;
  };

  void Clear() { pieces_.clear(); }
  // Past a limit on pieces it does nothing, which can only lose a finding.
  void Mark(isa::ByteRange range, const Provenance& from);
  void Define(isa::ByteRange range);

  bool Meets(isa::ByteRange range) const {
    if (pieces_.empty() || range.end <= pieces_.front().range.begin) return false;
    const auto piece = FirstEndingAfter(range.begin);
    return piece != pieces_.end() && piece->range.begin < range.end;
  }

  // Calls visit(Piece) for what lies in `range`, clipped to it.
  template <class Visit>
  void ForEach(isa::ByteRange range, Visit&& visit) const {
    for (auto piece = FirstEndingAfter(range.begin);
         piece != pieces_.end() && piece->range.begin < range.end; ++piece) {
      visit(Piece{Intersect(piece->range, range), piece->from});
    }
  }

 private:
  std::vector<Piece>::const_iterator FirstEndingAfter(uint64_t address) const {
    return std::partition_point(pieces_.begin(), pieces_.end(),
                                [&](const Piece& piece) { return piece.range.end <= address; });
  }

  std::vector<Piece> pieces_;  // Disjoint, by address.
};

}  // namespace aicsim::sim
