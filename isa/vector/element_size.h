// Lets code that only moves elements be written once for every width.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::isa::vector {

// Calls visit with a zero of the unsigned type that is as wide as `type`.
template <class Visit>
void WithElementSize(ElementType type, Visit&& visit) {
  if (Bits(type) == 8) visit(uint8_t{});
  if (Bits(type) == 16) visit(uint16_t{});
  if (Bits(type) == 32) visit(uint32_t{});
  if (Bits(type) == 64) visit(uint64_t{});
}

}  // namespace aicsim::isa::vector
