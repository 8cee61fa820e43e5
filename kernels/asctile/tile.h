// A tile in its buffer, and the part of a global tensor that it moves.
#pragma once

#include <algorithm>

#include "isa/arithmetic.h"
#include "isa/operand.h"
#include "kernels/asctile/program.h"

namespace aicsim::asctile {

// In UB a tile is dense and row-major. In the cube core's memories it is made of fractals, with
// both sides padded to 16, or to SideUnit.
struct Tile {
  isa::Operand at = {};
  ElementType type = ElementType::kF16;
  const Shape* shape = nullptr;
  int buffer = -1;
  // In L1, the stored matrix is the transpose. In L0A and L0B, it came from such a tile.
  bool transposed = false;
  bool scaled = false;  // In L0A and L0B, it has MX scales.
  // In L0C, the transfer out applies this and `type`. `products` were added up when that was asked.
  bool relu = false;
  std::optional<int64_t> products = {};

  uint32_t columns() const { return shape->back(); }
  uint32_t rows() const { return count() / columns(); }
  uint32_t count() const {
    uint32_t count = 1;
    for (const int64_t size : *shape) count *= size;
    return count;
  }
  // The rows in a strip of fractals. A vector, such as a bias, lies flat.
  uint32_t pitch() const {
    return shape->size() == 1 ? 1 : RoundUp(transposed ? columns() : rows(), SideUnit(type));
  }
};

// It has the tile's rank, and its sizes are those that are left after clipping.
struct Region {
  isa::Operand at;
  Shape sizes;
  Shape strides;  // In bytes.

  bool empty() const { return std::ranges::count(sizes, 0) != 0; }
  uint32_t columns() const { return sizes.back(); }
  uint32_t rows() const { return sizes.size() > 1 ? sizes.end()[-2] : 1; }
  uint64_t pitch() const { return sizes.size() > 1 ? strides.end()[-2] : strides[0] * sizes[0]; }
};

// A rectangle of a matrix.
struct Part {
  uint32_t row = 0;
  uint32_t column = 0;
  uint32_t rows = 0;
  uint32_t columns = 0;
};

}  // namespace aicsim::asctile
