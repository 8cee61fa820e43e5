// Accesses of one kind to one stretch of memory, kept however old they are.
//
// A loop that steps evenly through memory is one run, and a run replaces an earlier one like it:
// whatever follows a lane's later access also follows its earlier one.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "sim/checker/burst_index.h"
#include "sim/checker/visit.h"

namespace aicsim::sim {

class AccessSet {
 public:
  struct Limits {
    // Runs are indexed when a search needs them, or when this many wait.
    size_t unindexed = size_t{1} << 19;
    size_t runs = size_t{1} << 21;  // Past this, the older half goes.
  };

  explicit AccessSet(Limits limits) : limits_(limits) {}

  void Add(const Visitor& visitor, uint64_t address, const isa::Bursts& bursts);
  // Adds a conflict for each access that shares a byte and that `clock` does not know.
  void FindConflicts(const Visitor& visitor, uint64_t address, const isa::Bursts& bursts,
                     const Clock& clock, std::vector<Conflict>& conflicts);

  // Whether a search may have missed an access, because there was no room to keep it.
  bool may_have_missed() const { return may_have_missed_; }

 private:
  struct Query;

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
    Visitor VisitorOf(uint32_t i) const;
    isa::Bursts Cover(uint32_t accesses) const;
    bool Extend(const Visitor& visitor, uint64_t at, const isa::Bursts& next);
    bool Absorb(const Run& other);
    void FindConflicts(const Query& query, uint32_t begin, uint32_t end) const;
  };

  void IndexClosedRuns();
  void Index(const Run& run);
  void ForgetOlderHalf();

  Limits limits_;
  std::vector<Run> open_;  // The latest of each source line on each lane.
  std::vector<isa::ByteRange> open_hulls_;
  std::unordered_map<uint64_t, size_t> open_by_line_;
  std::vector<Run> unindexed_;
  std::vector<Run> indexed_;
  BurstIndex index_;
  uint64_t queries_ = 0;
  isa::ByteRange forgotten_;
  bool may_have_missed_ = false;
};

}  // namespace aicsim::sim
