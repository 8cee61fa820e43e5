// A matmul whose cores each own one region of C, and load K in chunks of several L0 steps.
// A is row-major half, and B column-major half.
#pragma once

#include <cstdint>

#include "kernels/gemm/layout.h"
#include "tools/validate/families/extent.h"

namespace aicsim::validate {

struct ChunkedMatmul {
  // Whether the vector cores apply GELU to each tile, and how the tile reaches them.
  enum class Gelu : uint8_t { kNone, kThroughGm, kThroughUb };

  gemm::Shape shape;
  Extent region;
  gemm::Shape base;
  uint32_t a_steps = 0;  // Per chunk.
  uint32_t b_steps = 0;
  uint32_t m_rounds = 0;  // M is cut in this many parts, which run one after another.
  bool f32_out = false;
  bool unit_flag = false;
  bool m_outer = false;
  bool prefetch = false;  // A chunk's load is issued while the one before it is in use.
  Gelu gelu = Gelu::kNone;

  constexpr uint32_t round_rows() const { return CeilDiv(shape.m, m_rounds); }
  constexpr Extent grid() const {
    return {CeilDiv(round_rows(), region.rows), CeilDiv(shape.n, region.cols)};
  }
};

struct MatmulData {
  uint8_t* a;
  uint8_t* b;
  uint8_t* c;
  uint8_t* activated;  // Only with GELU.
};

void LaunchChunkedMatmul(const ChunkedMatmul& matmul, const MatmulData& data);

}  // namespace aicsim::validate
