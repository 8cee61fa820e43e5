// Kernels on the Matmul object.
#pragma once

#include "kernels/api/matmul_object/traits.h"

namespace aicsim::validate {

// Core b takes the single-core part (b mod the parts along M, b div that) of each of `m_rounds`
// bands of rows. Where K is cut too, the cores add their shares to C.
struct ObjectMatmul {
  mm::Traits traits;
  TCubeTiling tiling;
  bool mix = false;
  uint32_t m_rounds = 1;
  uint32_t blocks = 1;
  uint8_t* a = nullptr;
  uint8_t* b = nullptr;
  uint8_t* c = nullptr;
};

void LaunchObjectMatmul(const ObjectMatmul& matmul);

// Groups of int8 rows, each with its own NZ weights. The cube core writes base blocks of sums to a
// ring of `slots` in GM. The vector cores scale them by column and row, apply GELU and store half.
struct GroupedQuantMatmul {
  TCubeTiling tiling;  // Of one group.
  uint32_t groups = 1;
  uint32_t slots = 1;
  uint32_t strip_rows = 0;
  uint32_t blocks = 1;
  bool two_vector_cores = false;
  uint8_t* x = nullptr;
  uint8_t* weights = nullptr;
  uint8_t* col_scales = nullptr;
  uint8_t* row_scales = nullptr;
  uint8_t* ring = nullptr;
  uint8_t* y = nullptr;
};

void LaunchGroupedQuantMatmul(const GroupedQuantMatmul& matmul);

}  // namespace aicsim::validate
