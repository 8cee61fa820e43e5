// Puts a call's arguments where its kernel expects them, and launches it.
#pragma once

#include "kernels/operator/call.h"
#include "kernels/operator/package/compiled_kernel.h"

namespace aicsim::op {

void LaunchKernel(const CompiledKernel& kernel, const Definition& definition, const Call& call,
                  const Tiling& tiling, void* workspace, const void* stream);

}  // namespace aicsim::op
