// Races between the threads of one block. Barriers order all threads, so one stretch is judged at a
// time. Most have no byte that two accesses share, which their footprints show at once.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "models/diagnosis/finding.h"
#include "models/observer.h"
#include "models/simt/stretch.h"
#include "sim/checker/thread_order.h"

namespace aicsim::sim {

class ThreadRaces {
 public:
  ThreadRaces(const models::GlobalMemory& gm, SegmentGraph& segments, models::Findings& findings)
      : gm_(gm), segments_(segments), findings_(findings) {}

  void Judge(models::CoreId core, const models::Stretch& stretch,
             std::span<const ThreadOrder::Step> steps);

  // The rest is about the latest stretch, by device pointers.
  // Whether all reads of these bytes came after a write.
  bool IsWrittenFirst(isa::ByteRange range) const;
  // Whether a write put other bytes there.
  bool Changes(isa::ByteRange range);

 private:
  // An access's index and a lane, plus one.
  using Who = uint32_t;
  struct Cell {
    Who writer = 0;
    Who reader = 0;
    Who other_reader = 0;  // Of another thread, and of another warp if there is one.
    bool is_read_first = false;
  };

  void FindContested();
  bool UpdatesInPlace(const models::SiteFootprint& read, const models::SiteFootprint& write) const;
  void Replay();
  void Visit(Cell& cell, Who who, uint64_t address);
  void Compare(Who earlier, Who later, uint64_t address);
  void Report(Who earlier, Who later, uint64_t address, bool is_harmless);
  const models::WarpAccess& AccessOf(Who who) const;
  uint32_t ThreadOf(Who who) const;
  // The first contested range that ends after `address`.
  size_t ContestedAfter(uint64_t address) const;

  const models::GlobalMemory& gm_;
  SegmentGraph& segments_;
  models::Findings& findings_;
  models::CoreId core_ = 0;
  const models::Stretch* stretch_ = nullptr;
  std::vector<const models::SiteFootprint*> footprints_;
  std::vector<isa::ByteRange> contested_;  // Written, and touched by more than one access.
  std::vector<size_t> first_cells_;
  std::vector<Cell> cells_;
  int cell_bits_ = 0;
  std::span<const ThreadOrder::Step> steps_;
  std::vector<uint32_t> step_numbers_;  // By Who, if there are steps.
  std::vector<std::tuple<models::SiteId, models::SiteId, bool>> reported_;
  std::optional<std::vector<isa::ByteRange>> changed_;
};

}  // namespace aicsim::sim
