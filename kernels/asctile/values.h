// The values of a running kernel, and the places that its transfers name.
#pragma once

#include "kernels/asctile/tile.h"

namespace aicsim::asctile {

class Values {
 public:
  explicit Values(const Program& program) : scalars_(program.size()), tiles_(program.size()) {}

  Scalar& scalar(const Node* node) { return scalars_[node->id]; }
  Tile& tile(const Node* node) { return tiles_[node->id]; }
  int64_t integer(const Node* node) const { return scalars_[node->id].integer; }
  Shape integers(const std::vector<Node*>& nodes) const;

  // What a tile of this shape moves at these offsets of a global tensor. The tile's axes are the
  // tensor's last. Throws KernelFault for a negative size or offset.
  Region Clip(const Node& global, const Shape& offsets, const Shape& shape,
              const std::vector<Node*>& limits = {}) const;
  // What a load or a store moves, with its axes in the order of the tile.
  Region Moved(const Node& transfer, const Shape& tile) const;
  // The element that a scalar load or store names. Throws KernelFault outside the tensor.
  isa::Operand Element(const Node& access) const;
  // Where a copy starts in its source. Throws KernelFault unless `shape` fits there.
  Shape SliceStart(const Node& copy, const Shape& shape) const;
  Shape SliceStart(const Node& tile, const std::vector<Node*>& offsets, const Shape& shape) const;

 private:
  std::vector<Scalar> scalars_;
  std::vector<Tile> tiles_;
};

}  // namespace aicsim::asctile
