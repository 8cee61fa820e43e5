// A tiling's bytes as named fields.
#pragma once

#include "kernels/operator/operator.h"
#include "kernels/operator/package/compiled_kernel.h"

namespace aicsim::op {

// By the structure that fits best. None where the kernel names none.
std::vector<TilingField> FieldsOf(const CompiledKernel& kernel, const Tiling& tiling);

// With zeros up to the size of any structure that the kernel may read it as.
std::vector<std::byte> PaddedData(const CompiledKernel& kernel, const Tiling& tiling);

}  // namespace aicsim::op
