// Items dealt out to blocks: the same number to each, and what is left to the last.
#pragma once

#include <cstdint>

namespace aicsim::validate {

class Bench;

struct Split {
  uint32_t blocks = 0;
  uint32_t each = 0;
  uint32_t last = 0;

  constexpr uint32_t first(uint32_t block) const { return block * each; }
  constexpr uint32_t count(uint32_t block) const { return block + 1 < blocks ? each : last; }
};

// Over the case's vector cores, in multiples of `unit`. Throws InputError if one would get nothing.
Split SplitOverBlocks(Bench& bench, uint32_t items, uint32_t unit = 1);

}  // namespace aicsim::validate
