// The host's way into the matmul kernels.
#pragma once

#include "kernels/gemm/plan.h"

namespace aicsim::builtin::matmul {

// Runs on the current device.
void Launch(const gemm::Plan& plan, const gemm::Buffers& buffers);

}  // namespace aicsim::builtin::matmul
