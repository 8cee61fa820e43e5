// An MXFP4 matmul into bfloat16 whose cores each own one region of C, in whole tiles.
// A, B and their scales lie in GM with K innermost.
#pragma once

#include <cstdint>

#include "kernels/gemm/layout.h"
#include "tools/validate/families/extent.h"

namespace aicsim::validate {

struct MxMatmul {
  struct Factor {
    uint8_t* elements;
    uint8_t* scales;
  };

  gemm::Shape shape;
  Extent region;
  gemm::Shape base;
  uint32_t steps = 0;        // Of L0, in one chunk of elements.
  uint32_t scale_steps = 0;  // In one chunk of scales.
  Factor a = {};
  Factor b = {};
  uint8_t* c = nullptr;

  constexpr Extent grid() const { return {shape.m / region.rows, shape.n / region.cols}; }
};

void LaunchMxMatmul(const MxMatmul& matmul);

}  // namespace aicsim::validate
