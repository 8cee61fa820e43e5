// y = GELU(x) over `n` elements, in the tanh form.
#pragma once

#include "kernels/builtin/vector_tiling.h"

namespace aicsim::builtin {

void LaunchGelu(uint8_t* x, uint8_t* y, uint64_t n, VectorTiling tiling);

}  // namespace aicsim::builtin
