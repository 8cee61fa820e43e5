// What one write changes in GM. Writers that agree leave the same bytes in either order.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sim/checker/visit.h"

namespace aicsim::sim {

class Overwrite {
 public:
  // While GM still has the old bytes.
  void Remember(std::span<const isa::Access> accesses);
  // Once it has the new ones. Changes inside `ignored` do not count.
  void Compare(std::span<const isa::ByteRange> ignored);
  bool ChangesNothing() const;
  bool Changes(const Conflict& conflict) const;

 private:
  std::vector<isa::ByteRange> bursts_;
  std::vector<std::byte> old_bytes_;
  std::vector<isa::ByteRange> changed_;
};

}  // namespace aicsim::sim
