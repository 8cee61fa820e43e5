// A scalar load or store inside a vector function needs a LocalMemBar against its other accesses.
#pragma once

#include <optional>

#include "isa/reg/function.h"

namespace aicsim::isa::reg {

struct ScalarAccess {
  ByteRange bytes;
  bool writes;
  uint32_t site;
};

// Both judge only the steps whose bytes no data choose.
// Of an access that follows all the function's steps.
std::optional<Problem> CheckAfterSteps(const PlannedFunction& function, const ScalarAccess& access);
// Of one that comes just before step `next`.
std::optional<Problem> CheckBeforeSteps(const PlannedFunction& function, const ScalarAccess& access,
                                        uint32_t next);

}  // namespace aicsim::isa::reg
