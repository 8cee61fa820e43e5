// z = x + y over `n` elements.
#pragma once

#include "kernels/builtin/vector_tiling.h"

namespace aicsim::builtin {

void LaunchAdd(uint8_t* x, uint8_t* y, uint8_t* z, uint64_t n, VectorTiling tiling, bool l2_bypass);

}  // namespace aicsim::builtin
