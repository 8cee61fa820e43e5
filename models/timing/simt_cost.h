// An estimate of the time of a block of threads.
//
// Between two barriers, three things bound it: the busiest warp scheduler, the one unit that serves
// all loads and stores, and the warp with the longest chain of latencies.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "isa/footprint.h"
#include "models/platform/platform.h"
#include "models/simt/instrumentation.h"

namespace aicsim::models {

class SimtClock {
 public:
  explicit SimtClock(const Platform& platform) : platform_(platform), timing_(platform.simt) {}

  void EmptyCache() { lines_.clear(); }
  // The data cache has what the kernel leaves of UB.
  void BeginBlock(uint32_t threads, uint64_t ub_bytes_used);

  void AddOperations(uint32_t warp, const AicsimThreadSite& site) {
    Warp& of = warps_[warp];
    of.operations += site.operations;
    of.divisions += site.divisions;
    of.functions += site.functions;
  }
  // One instruction of a warp, by the device pointers of its lanes. It reorders them.
  void AddAccess(uint32_t warp, const AicsimThreadSite& site, std::span<uint64_t> addresses);
  void AddSolidAccess(uint32_t warp, const AicsimThreadSite& site, isa::ByteRange range, int lanes);
  void EndStretch();
  void Pass(Cycles cycles);

  // So far, where this share of the lines that it asked for were not in L2.
  Cycles Time(double miss_share = 0) const { return hitting_ + miss_share * (missing_ - hitting_); }
  // Within the stretch, if nothing but its own latencies held the warp up.
  Cycles TimeOf(uint32_t warp) const;
  Cycles lost_to_banks() const { return lost_to_banks_; }
  Cycles lost_to_scatter() const { return lost_to_scatter_; }

 private:
  struct Warp {
    uint64_t operations = 0;
    uint64_t divisions = 0;
    uint64_t functions = 0;
    Cycles waits = 0;
    uint64_t trips = 0;    // To L2 and back, one after another.
    bool on_trip = false;  // The latest load is.
  };

  void AddUb(Warp& warp, const AicsimThreadSite& site, uint64_t passes, uint64_t least);
  void AddGm(Warp& warp, const AicsimThreadSite& site, uint64_t lines, uint64_t misses,
             uint64_t lanes);
  bool Misses(const AicsimThreadSite& site, uint64_t line);
  Cycles Issuing(const Warp& warp) const;
  Cycles Chain(const Warp& warp, Cycles trip) const;
  Cycles Overlap(Cycles a, Cycles b, Cycles c) const;

  const Platform& platform_;
  const SimtTiming& timing_;
  std::vector<uint64_t> lines_;  // The data cache, direct-mapped.
  std::vector<Warp> warps_;
  // Of the stretch.
  Cycles serving_ = 0;
  Cycles conflicts_ = 0;
  Cycles scatter_ = 0;
  bool stores_ = false;
  // Of the block.
  Cycles hitting_ = 0;
  Cycles missing_ = 0;
  Cycles lost_to_banks_ = 0;
  Cycles lost_to_scatter_ = 0;
};

}  // namespace aicsim::models
