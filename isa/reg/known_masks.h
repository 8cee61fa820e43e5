// The masks that a vector function makes from scalars alone, and bounds on the others.
#pragma once

#include <vector>

#include "isa/reg/byte_set.h"
#include "isa/reg/program.h"

namespace aicsim::isa::reg {

class KnownMasks {
 public:
  explicit KnownMasks(const Program& program);

  // A mask that nothing has written counts as known and full.
  bool IsKnown(Result mask) const { return mask == kNoResult || entries_[mask].is_known; }
  // Its bits if it is known, and else those that data might set.
  const ByteSet& BitsOf(Result mask) const { return distinct_[NumberOf(mask)]; }

  uint32_t NumberOf(Result mask) const { return mask == kNoResult ? 0 : entries_[mask].number; }
  const std::vector<ByteSet>& distinct() const { return distinct_; }

 private:
  struct Entry {
    uint32_t number = 0;
    bool is_known = false;
  };

  bool CanCompute(const Program& program, const Step& step) const;
  ByteSet BoundOn(const Step& step) const;

  std::vector<Entry> entries_;  // By Result.
  std::vector<ByteSet> distinct_ = {ByteSet::All()};
};

}  // namespace aicsim::isa::reg
