// The accesses of one launch to one GM allocation.
//
// Cores may never learn of each other's accesses, so none can be forgotten for being old. Instead a
// loop that steps evenly through memory is one run, and a run replaces an earlier one like it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class GmHistory {
 public:
  explicit GmHistory(isa::ByteRange allocation);

  // Adds a conflict for each run with an access that `clock` does not know.
  void FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                     std::vector<Conflict>& conflicts);
  void Add(const Visitor& visitor, const isa::Access& access);

 private:
  // Access i lies `i * step` bytes after the first. Stamps repeat in pairs, as the two turns of a
  // double-buffered loop need not issue the same number of instructions.
  struct Run {
    Visitor first;
    uint64_t address = 0;
    isa::Bursts bursts;
    uint64_t step = 0;
    uint32_t count = 1;
    Stamp to_second = 0;
    Stamp to_third = 0;
    uint64_t last_query = 0;

    isa::ByteRange hull() const { return {address, address + (count - 1) * step + bursts.span()}; }
    Stamp StampOf(uint32_t i) const { return first.stamp + i / 2 * to_third + i % 2 * to_second; }
    bool Extend(const Visitor& visitor, const isa::Access& access);
    void FindConflict(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                      std::vector<Conflict>& conflicts) const;
  };

  using Shape = std::array<uint64_t, 8>;  // All of a run but its stamps.
  struct ShapeHash {
    size_t operator()(const Shape& shape) const {
      return std::hash<std::string_view>()({reinterpret_cast<const char*>(&shape), sizeof(shape)});
    }
  };

  // All reads, all writes, or all atomic updates.
  struct Runs {
    std::vector<Run> open;  // The latest of each source line on each lane.
    std::vector<isa::ByteRange> open_hulls;
    std::unordered_map<uint64_t, size_t> open_by_line;
    std::vector<Run> closed;
    std::unordered_map<Shape, size_t, ShapeHash> closed_by_shape;
    std::vector<std::vector<uint32_t>> buckets;  // Of `closed` by address, filled when asked.
    size_t bucketed = 0;
  };

  static Shape ShapeOf(const Run& run);
  static void Close(Runs& runs, const Run& run);
  std::pair<size_t, size_t> BucketsOf(isa::ByteRange range) const;
  void Search(Runs& runs, const Visitor& visitor, const isa::Access& access, const Clock& clock,
              std::vector<Conflict>& conflicts);

  uint64_t base_;
  int bucket_shift_;
  uint64_t queries_ = 0;
  Runs reads_;
  Runs writes_;
  Runs atomics_;
};

}  // namespace aicsim::sim
