// Which bytes of each result can reach UB or an address.
//
// A contiguous load has no mask, so a tail always reads past its data. Only the bytes that are used
// count as read.
#pragma once

#include <vector>

#include "isa/reg/known_masks.h"

namespace aicsim::isa::reg {

class UsedBytes {
 public:
  // If the function `goes_on` after this program, results that nothing has read may still be used.
  UsedBytes(const Program& program, const KnownMasks& masks, bool goes_on);

  const ByteSet& Of(Result result) const { return used_[result]; }
  // A bit for each Slot whose register is used, but that the function has not written.
  uint32_t UnsetSlots(uint32_t step) const { return unset_[step]; }

 private:
  class Finder;

  std::vector<ByteSet> used_;
  std::vector<uint8_t> unset_;
};

}  // namespace aicsim::isa::reg
