// What the vector pipe does with tiles in UB, on the steps of the high-level API. Functions that
// take `scratch` may use all of it.
#pragma once

#include <span>

#include "kernels/asctile/tile.h"

namespace aicsim::asctile {

// An input of an operation: a tile, or else a scalar.
struct Input {
  const Tile* tile = nullptr;
  Scalar scalar = {};
};

void Fill(const Tile& dst, const Scalar& value);
// Any operation from Op::kFull on.
void Compute(const Node& node, const Tile& dst, std::span<const Input> in,
             const isa::Operand& scratch);

void Broadcast(const Tile& dst, const Tile& src, const isa::Operand& scratch);
void Transpose(const Tile& dst, const Tile& src, const Shape& axes, const isa::Operand& scratch);
void Slice(const Tile& dst, const Tile& src, const Shape& offsets, const isa::Operand& scratch);
void Concatenate(const Tile& dst, std::span<const Input> parts);
void Reduce(Function, const Tile& dst, const Tile& src, size_t axis, const isa::Operand& scratch);

}  // namespace aicsim::asctile
