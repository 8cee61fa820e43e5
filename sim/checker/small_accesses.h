// Threads' accesses of a few bytes each, in no pattern. They are filed by the cell that they touch,
// once a search needs them.
#pragma once

#include <deque>
#include <vector>

#include "sim/checker/paged_table.h"
#include "sim/checker/segment_graph.h"

namespace aicsim::sim {

class SmallAccesses {
 public:
  void Add(const Visitor& visitor, isa::ByteRange bytes);
  // Drops those that lie within `bytes`.
  void Erase(isa::ByteRange bytes) {
    if (!Intersect(hull_, bytes).empty()) EraseWithin(bytes);
  }
  // Adds a conflict for each that shares a byte, and that neither `clock` nor `graph` orders.
  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     SegmentGraph& graph, std::vector<Conflict>& conflicts);

  bool may_have_missed() const { return may_have_missed_; }

 private:
  struct Entry {
    uint64_t address : 56;
    uint64_t length : 8;
    uint32_t visitor;
    uint32_t next;  // In its cell. Links count from 1.

    isa::ByteRange bytes() const { return {address, uint64_t{address} + length}; }
  };

  struct Cell {
    uint32_t newest = 0;
    uint16_t touched = 0;  // A bit for each byte, which spares most walks through the entries.
  };

  void EraseWithin(isa::ByteRange bytes);
  // Calls visit(link) with the link to the newest entry of each cell where some share `bytes`.
  template <class Visit>
  void ForEachCell(isa::ByteRange bytes, Visit&& visit);

  std::vector<Visitor> visitors_;
  std::deque<Entry> entries_;
  uint32_t filed_ = 0;
  PagedTable<Cell> cells_;
  isa::ByteRange hull_;
  isa::ByteRange forgotten_;
  bool may_have_missed_ = false;
};

}  // namespace aicsim::sim
