// Vector clocks: for each pipe on the chip, how much of its work is known to be complete.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/observer.h"

namespace aicsim::sim {

// An event's place in its core's program order.
using Stamp = uint32_t;

// One block's part on one core. Blocks share a core only by chance, so each is an actor of its own.
using Actor = uint32_t;

// A lane is a pipe, except that the scalar unit has two. Its stores to UB are posted, and need a
// flag like any pipe's, or a dsb. All else that it does is complete before it issues the next
// instruction.
using Lane = uint8_t;
inline constexpr Lane kScalarStoreLane = isa::Index(isa::Pipe::kScalar);
inline constexpr Lane kScalarBlockingLane = isa::kPipeCount;
inline constexpr int kLanes = isa::kPipeCount + 1;

constexpr isa::Pipe PipeOf(Lane lane) {
  return lane == kScalarBlockingLane ? isa::Pipe::kScalar : static_cast<isa::Pipe>(lane);
}

// What one actor knows. Its own lanes change at every flag, so they are a few words. The other
// actors' change only at cross-core signals, so that long vector is shared between copies.
struct Clock {
  using Everyone = std::vector<Stamp>;  // By actor, then lane.

  Actor actor = 0;
  std::array<Stamp, kLanes> own{};
  std::shared_ptr<Everyone> others = {};  // Changed in place only while it is not shared.

  Stamp Knows(Actor of, Lane lane) const {
    if (of == actor) return own[lane];
    const size_t index = static_cast<size_t>(of) * kLanes + lane;
    return others && index < others->size() ? (*others)[index] : 0;
  }

  void Join(const Clock& learned) {
    if (learned.actor != actor) return JoinForeign(learned);
    for (int lane = 0; lane < kLanes; ++lane) own[lane] = std::max(own[lane], learned.own[lane]);
    if (learned.others != others && learned.others) JoinOthers(learned.others);
  }

 private:
  void JoinForeign(const Clock& learned);
  void JoinOthers(const std::shared_ptr<Everyone>& learned);
};

}  // namespace aicsim::sim
