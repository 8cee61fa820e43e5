// Two matmuls on the main loop of kernels/gemm that its templates do not cover.
#pragma once

#include "kernels/gemm/plan.h"
#include "tools/validate/families/extent.h"

namespace aicsim::validate {

// Half to float. Where the last round would leave half the cores idle, its tiles are cut smaller.
// With `through_ub`, the vector cores store the result.
void LaunchSplitTailMatmul(const gemm::Plan& plan, const gemm::Buffers& buffers, bool through_ub);

// int8 to int32 in a workspace, which the vector cores scale by column and row into bfloat16.
struct Dequantization {
  Extent piece;
  uint8_t* col_scales = nullptr;
  uint8_t* row_scales = nullptr;
};

// In int32 elements: a ring of tiles per core or, with split-K, the slices and their sum.
constexpr uint64_t QuantWorkspace(const gemm::Plan& plan) {
  const gemm::Options& options = plan.options;
  if (options.splitk > 1) {
    return (options.splitk + uint64_t{1}) * plan.problem.shape.m * plan.problem.shape.n;
  }
  return uint64_t{options.blocks} * gemm::kLocalSlots * options.l1.m * options.l1.n;
}

void LaunchQuantMatmul(const gemm::Plan& plan, const gemm::Buffers& buffers,
                       const Dequantization& dequantization);

}  // namespace aicsim::validate
