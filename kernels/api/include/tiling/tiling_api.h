// The host side of the high-level API.
#pragma once

// The vendor's header brings this in, and host code relies on that.
#include <iostream>

#include "kernels/api/highlevel/host_tiling.h"
#include "kernels/api/matmul_object/host_tiling.h"
#include "register/tilingdata_base.h"
#include "securec.h"

// An operator's host code gets these as unsigned numbers. Elsewhere kernel_operator.h has them.
#ifdef AICSIM_OPERATOR_HOST
namespace AscendC {
constexpr uint32_t BLOCK_CUBE = 16;
constexpr uint32_t ONE_BLK_SIZE = 32;
constexpr int32_t CUBE_MAX_SIZE = 256;
}  // namespace AscendC

// As in the vendor's header, so a tiling's sizeof(half) is 8 on a board too.
namespace matmul_tiling {
using half = double;
}  // namespace matmul_tiling
#endif
