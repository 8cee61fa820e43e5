// Turns the logs of a warp's lanes, which ran one after another, into the warp's instructions.
#pragma once

#include <array>
#include <span>

#include "models/simt/stretch.h"
#include "models/timing/simt_cost.h"

namespace aicsim::models {

// Some lanes of a warp, each run until it had to stop.
struct Turn {
  uint32_t warp = 0;
  uint32_t epoch = 0;
  uint32_t lanes = 0;
  bool has_signals = false;
  const AicsimThreadStep* begin = nullptr;
  std::array<const AicsimThreadStep*, isa::simt::kWarpSize> ends{};  // Where the next lane begins.
};

class StretchBuilder {
 public:
  // One instruction, with the address that each lane has logged.
  struct Group {
    AicsimThreadSite* site;
    uint32_t lanes;
    std::array<uint64_t, isa::simt::kWarpSize> addresses;
  };

  explicit StretchBuilder(SimtClock& clock) : clock_(clock) {}

  // `ub` is where the host has the core's UB. Lines are within the call at `caller`.
  void Begin(isa::ByteRange ub, SiteId caller);
  // Gives the sites back, for the threads of another core.
  void End();
  void Meet(AicsimThreadSite& site) {
    if (site.number == 0) Number(site);
  }

  void Add(const Turn& turn);
  // A turn whose lanes run together has no log. Its instructions come one by one.
  void BeginTurn() { ++turns_; }
  void AddOperations(const Turn& turn, const AicsimThreadSite& site) {
    clock_.AddOperations(turn.warp, site);
  }
  void AddInstruction(const Turn& turn, const Group& group);
  void AddSideBySide(const Turn& turn, const AicsimThreadSite& site, uint64_t host,
                     uint32_t changed);
  // Completes the footprints.
  Stretch& Close();
  void Clear();
  Stretch& stretch() { return stretch_; }

 private:
  struct Site {
    AicsimThreadSite* site = nullptr;
    uint64_t written = 0;
    // A warp mostly continues the ranges of the one before, in their order.
    size_t latest = 0;
    size_t first_of_run = 0;
    uint32_t appended_in = 0;
    // Within a turn, the lanes' visits of equal number are one instruction.
    uint32_t turn = 0;
    uint32_t lane = 0;
    uint32_t visits = 0;
    std::vector<uint32_t> groups;
  };

  void Number(AicsimThreadSite& site);
  bool AddEven(const Turn& turn);
  void AddUneven(const Turn& turn);
  void AddGroup(const Turn& turn, const Group& group);
  void ListLaneByLane(const Turn& turn);
  void List(const Turn& turn, const WarpAccess& access);
  void Record(const Turn& turn, const WarpAccess& access);
  void Cover(uint32_t number, isa::ByteRange range);
  // Zero for the thread's own memory.
  uint64_t DevicePointer(uint64_t logged) const;
  // Or the ThreadSignal of a call.
  uint64_t AddressOf(const AicsimThreadSite& site, uint64_t logged) const;

  SimtClock& clock_;
  isa::ByteRange ub_;
  SiteId caller_ = kUnknownSite;
  uint32_t turns_ = 0;
  uint32_t sweeps_ = 0;
  uint32_t site_count_ = 0;
  std::vector<Site> sites_;
  std::vector<Group> groups_;
  Stretch stretch_;
};

}  // namespace aicsim::models
