// Which lines of GM the L2 holds: fully associative, least recently used, write-back.
//
// Recency is kept per epoch, a run of touches about 1/256 of the capacity long, so an eviction
// drops the oldest epoch without visiting its lines. Lines that one touch leaves in one state share
// a record of it, so a tile that is touched again as a whole costs no visit either.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <unordered_map>
#include <vector>

#include "isa/footprint.h"

namespace aicsim::models {

class L2Cache {
 public:
  // How many tags back a line that L2 does not hold still tells its own.
  static constexpr uint32_t kRecentTags = 4096;

  enum class Use : uint8_t {
    kRead,
    kWrite,
    kBypass,  // Allocates nothing, though a line that is there still serves.
    kDrop,    // Forgets the line.
  };

  // Lines of one touch that the same earlier touch used last.
  struct Reuse {
    uint32_t tag = 0;
    uint32_t lines = 0;
  };

  struct Outcome {
    uint64_t hits = 0;
    uint64_t misses = 0;  // Lines that lacked a sector.
    uint64_t missing_sectors = 0;
    double write_backs = 0;  // Lines. An epoch's are spread over the lines that displace it.
    std::vector<Reuse> reuses;
  };

  // A line has at most four sectors. It is written back once it has aged through `dirty_share` of
  // the capacity.
  L2Cache(uint64_t bytes, uint64_t line_bytes, uint64_t sector_bytes, double dirty_share = 1);

  // Marks the lines with `tag`, which counts up; later touches learn it, unless it is 0 or long
  // ago. Valid until the next call.
  const Outcome& Touch(uint64_t address, const isa::Bursts& bursts, Use use, uint32_t tag = 0);

  // Gives up the records of freed memory. Its lines still fill the cache until they age out.
  void Release(isa::ByteRange range);

  // The records that the host holds. They grow with the capacity, not with what has been touched.
  size_t records() const { return groups_.size(); }
  size_t pages() const { return pages_.size(); }

 private:
  using GroupId = uint32_t;

  struct State {
    uint64_t epoch = 0;
    uint32_t tag = 0;
    uint8_t sectors = 0;
    bool dirty = false;

    bool operator==(const State&) const = default;
  };

  // Lines in one state. If they are all that a touch covered, the rest describes that touch.
  struct Group {
    State state;
    uint64_t lines = 0;
    uint32_t touched_lines = 0;
    uint32_t touched_sectors = 0;
    uint64_t address = 0;
    isa::Bursts bursts;
  };

  struct Epoch {
    uint64_t lines = 0;
    uint64_t dirty = 0;
  };

  // The most recently used lines, up to some number.
  struct Horizon {
    uint64_t room = 0;
    uint64_t epoch = 1;      // The oldest one inside.
    double dirty_share = 0;  // Of the epoch that last left.
  };

  class Walk;

  static constexpr int kPageBits = 13;
  static constexpr GroupId kUntouched = 0;
  static constexpr size_t kLeastGroupLimit = 1 << 15;

  GroupId* Entry(uint64_t line);
  GroupId NewGroup(const State& state);
  State Successor(const State& state, uint32_t sectors, Use use, uint32_t tag) const;
  void Account(const State& before, const State& after, uint32_t sectors, uint64_t count, Use use);
  double Admit(Horizon& horizon, uint64_t lines);
  void EndEpochIfFull();
  void ForgetAbsentLines(uint32_t tag);
  Epoch& EpochAt(uint64_t epoch) { return epochs_[epoch - first_epoch_]; }

  int line_shift_;
  int sector_shift_;
  uint64_t epoch_lines_;
  Horizon held_;
  Horizon may_be_dirty_;
  uint64_t first_epoch_ = 1;
  uint64_t newest_epoch_ = 1;
  std::deque<Epoch> epochs_{1};
  std::vector<Group> groups_{1};
  std::vector<GroupId> free_groups_;
  size_t group_limit_ = kLeastGroupLimit;
  std::unordered_map<uint64_t, std::unique_ptr<GroupId[]>> pages_;
  uint64_t last_page_index_ = UINT64_MAX;
  GroupId* last_page_ = nullptr;
  Outcome outcome_;
};

}  // namespace aicsim::models
