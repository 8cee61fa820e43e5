// One access as the race checker remembers it, and a pair of them that nothing orders.
#pragma once

#include "isa/footprint.h"
#include "sim/checker/clock.h"

namespace aicsim::sim {

// How a visit reaches memory, which decides the advice.
enum class Via : uint8_t {
  kPipe,
  kPoll,  // An atomic update that waits for a value, as a lock does.
  kCachedLoad,
  kCachedStore,  // The stored bytes, when their line is written back.
  kRestOfLine,   // A write-back also puts back the bytes that it read; it counts as their read.
};

// What a SIMT thread does between two of its fences, barriers or reads of flags. 0 is none.
using Segment = uint32_t;

// A search ends here. More would only raise a finding's count, at a cost that grows with the square
// of the blocks.
inline constexpr size_t kMostConflicts = 512;

struct Visitor {
  const char* instruction = "";
  models::SiteId site = models::kUnknownSite;
  Stamp stamp = 0;
  Actor actor = 0;
  uint16_t core = 0;
  Lane lane = 0;
  isa::AccessKind kind = isa::AccessKind::kRead;
  Via via = Via::kPipe;
  uint8_t atomic_mode = 0;  // As in isa::Description.
  Segment segment = 0;

  bool writes() const { return kind != isa::AccessKind::kRead; }
};

struct Conflict {
  Visitor earlier;       // In the order that they were simulated.
  isa::ByteRange bytes;  // Some of those that they share.
  uint64_t address = 0;  // With `bursts`, all of the earlier one's bytes.
  isa::Bursts bursts = {};
  bool stands_for_more = false;  // The search ended here, and other bytes may race too.
};

constexpr bool SameBursts(const isa::Bursts& a, const isa::Bursts& b) {
  return a.length == b.length && a.count == b.count && a.stride == b.stride &&
         a.outer_count == b.outer_count && a.outer_stride == b.outer_stride;
}

}  // namespace aicsim::sim
