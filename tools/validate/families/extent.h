// The rows and columns of a matrix or a tile.
#pragma once

#include <cstdint>

#include "isa/element_type.h"

namespace aicsim::validate {

class Bench;

struct Extent {
  uint32_t rows = 0;
  uint32_t cols = 0;
};

uint64_t Bytes(Extent shape, isa::ElementType type);

// These throw InputError. The second is for rows that are moved as one burst each.
Extent ReadExtent(Bench& bench, const char* key);
Extent ReadRows(Bench& bench, const char* key, isa::ElementType type);

}  // namespace aicsim::validate
