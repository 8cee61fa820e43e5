// The bytes that an instruction touches where its data choose them, as a Gather's offsets do.
#pragma once

#include <cstdint>
#include <vector>

namespace aicsim::isa {

// They stand for the instruction's one access that is not `exact`.
struct Places {
  uint32_t length = 0;            // Of each.
  std::vector<uint32_t> offsets;  // From the start of that access.
};

}  // namespace aicsim::isa
