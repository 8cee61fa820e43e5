// How long one tile of a matrix product keeps each pipe of a cube core busy, on an idle chip.
// These are the cost laws, summed over the fewest instructions that the tiling allows.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "models/platform/platform.h"
#include "models/timing/cost.h"

namespace aicsim::models {

struct ProductShape {
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
};

// Where a tile lies in its matrix in GM, in bytes.
struct TilePlace {
  uint64_t offset = 0;
  uint64_t pitch = 0;  // Zero stands for the best case, which is one aligned burst.

  bool operator==(const TilePlace&) const = default;
};

// A tile of A or B: `x` along M or N, by `k`.
struct OperandTile {
  uint32_t x = 0;
  uint32_t k = 0;
  uint32_t l1_k = 0;     // The depth that one copy takes.
  bool k_major = false;  // Stored as K by X.
  TilePlace place;

  bool operator==(const OperandTile&) const = default;
};

struct PipeLoads {
  Cycles mte2 = 0;
  Cycles mte1 = 0;
  Cycles cube = 0;
  Cycles fixpipe = 0;
};

// MTE2's time for one operand. Every copy is taken to be as well aligned as the first.
Cycles OperandLoad(const Platform& platform, isa::ElementType type, const OperandTile& tile);

// MTE1's and the cube's time for a tile that goes through L0 in blocks of `l0`.
PipeLoads ProductLoads(const Platform& platform, isa::ElementType type, const ProductShape& tile,
                       const ProductShape& l0);

// Fixpipe's time to write an m by n tile of results.
Cycles ResultLoad(const Platform& platform, uint32_t element_bytes, uint32_t m, uint32_t n,
                  const TilePlace& place);

}  // namespace aicsim::models
