// Which bits are undefined, laid out like the memories themselves. An instruction that only moves
// data follows them by running its own Execute there, so the two cannot disagree.
#pragma once

#include "isa/description.h"
#include "isa/memories.h"

namespace aicsim::isa {

inline constexpr std::byte kUndefinedByte{0xff};

struct Shadow {
  const Description& description;
  // A bit is set for each undefined bit of the description's accesses. Follow updates those that
  // the instruction writes.
  Memories bits;
  // The real bytes, before the instruction has run. Null unless the description is `steered` and
  // the run computes.
  const Memories* values = nullptr;
  // Whether the register that the description calls `unset` counts as undefined.
  bool unset = false;

  bool AnyUndefined(const Operand& at, const Bursts& bursts) const;
  void Set(const Operand& at, const Bursts& bursts, bool undefined) const;
};

}  // namespace aicsim::isa
