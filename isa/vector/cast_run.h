// The parts of Cast that register instructions share.
#pragma once

#include "isa/vector/cast.h"

namespace aicsim::isa::vector {

// Fails for a pair of types that has no cast, or a rounding that the pair lacks. A register cast
// that cannot round takes any mode.
void RequireRegisterCast(const Description&, const Cast&);

// Converts `count` elements that lie side by side, a multiple of 16 and at most kMaxRun.
void CastRun(const Cast&, const std::byte* from, std::byte* to, size_t count);

}  // namespace aicsim::isa::vector
