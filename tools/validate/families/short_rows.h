// Kernels on half that move one short row at a time, and read its values on the scalar unit.
// Each takes its tiling from GM.
#pragma once

#include <cstdint>

#include "tools/validate/families/extent.h"
#include "tools/validate/families/split.h"

namespace aicsim::validate {

// One value for each row, repeated along it.
struct ExpandTiling {
  uint32_t blocks = 0;
  Extent shape;
};

// Whole tiles of `batch` matrices, transposed element by element.
struct TransposeTiling {
  uint32_t blocks = 0;
  uint32_t batch = 0;
  Extent shape;
  Extent tile;
};

struct RowSoftmaxTiling {
  Split rows;
  uint32_t cols = 0;
};

void LaunchExpand(uint32_t blocks, const ExpandTiling* tiling, uint8_t* x, uint8_t* y);
void LaunchTranspose(uint32_t blocks, const TransposeTiling* tiling, uint8_t* x, uint8_t* y);
void LaunchRowSoftmax(uint32_t blocks, const RowSoftmaxTiling* tiling, uint8_t* x, uint8_t* y);

}  // namespace aicsim::validate
