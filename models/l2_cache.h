// Which lines of GM the L2 holds: fully associative, least recently used, write-back.
//
// Recency is kept per epoch, a run of touches about a thousandth of the capacity long, so a touch
// is one table entry and an eviction drops the oldest epoch without visiting its lines.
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
  static constexpr int kTagBits = 24;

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
    double write_backs = 0;  // Dirty lines that made room. An epoch's are spread over its lines.
    std::vector<Reuse> reuses;
  };

  // A line has at most four sectors.
  L2Cache(uint64_t bytes, uint64_t line_bytes, uint64_t sector_bytes);

  // Marks the lines with `tag`; later touches learn it, unless it is 0. Valid until the next call.
  const Outcome& Touch(uint64_t address, const isa::Bursts& bursts, Use use, uint32_t tag = 0);

 private:
  struct Line {
    uint64_t epoch : 35 = 0;
    uint64_t dirty : 1 = 0;
    uint64_t sectors : 4 = 0;
    uint64_t tag : kTagBits = 0;
  };
  struct Epoch {
    uint64_t lines = 0;
    uint64_t dirty = 0;
  };

  static constexpr int kPageBits = 13;

  Line* Page(uint64_t index);
  Line Successor(Line line, uint32_t sectors, Use use, uint32_t tag) const;
  void Account(Line before, Line after, uint32_t sectors, uint64_t count, Use use);
  void MakeRoom(uint64_t lines);
  uint64_t newest_epoch() const { return oldest_epoch_ + epochs_.size() - 1; }

  int line_shift_;
  int sector_shift_;
  uint64_t epoch_lines_;
  uint64_t free_lines_;
  double free_dirty_share_ = 0;  // Of the free lines, those not yet written back.
  uint64_t oldest_epoch_ = 1;
  std::deque<Epoch> epochs_{1};
  std::unordered_map<uint64_t, std::unique_ptr<Line[]>> pages_;
  Outcome outcome_;
};

}  // namespace aicsim::models
