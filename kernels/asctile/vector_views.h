// Tiles as the high-level API takes them.
#pragma once

#include "kernels/api/highlevel/call.h"
#include "kernels/asctile/tile.h"

namespace aicsim::asctile {

namespace aiv = ascendc::vector;

// It must outlive the aiv::Tensor that it turns into.
class UbTensor {
 public:
  explicit UbTensor(const isa::Operand& at, ElementType type = ElementType::kU8)
      : address_{at.extent, static_cast<uint32_t>(at.address), nullptr,
                 static_cast<uint8_t>(AscendC::TPosition::VECCALC)},
        type_(type) {}
  explicit UbTensor(const Tile& tile) : UbTensor(tile.at, tile.type) {}

  operator aiv::Tensor() const {
    aiv::Tensor tensor;
    tensor.address = &address_;
    tensor.type = type_;
    return tensor;
  }

 private:
  AscendC::TBuffAddr address_;
  ElementType type_;
};

inline aiv::View Flat(const Tile& tile) {
  return aiv::View::Dense(tile.at, tile.type, 1, tile.count());
}

// For work that only moves bits: every architecture does that on 16 of them at a time.
inline aiv::View Words(const isa::Operand& at, uint32_t bytes) {
  return aiv::View::Dense(at, ElementType::kU16, 1, CeilDiv(bytes, 2));
}

// Element (i, j, ...) of `dst`, which has these sizes, becomes the one at
// first + i * strides[0] + j * strides[1] + ... in `src`. It serves where rows are not whole
// blocks.
void Pick(aiv::Call& call, const aiv::View& dst, const aiv::View& src, int64_t first, Shape sizes,
          Shape strides);

}  // namespace aicsim::asctile
