// The host side of the high-level API.
#pragma once

#include "kernels/highlevel/host_tiling.h"
#include "kernels/matmul/host_tiling.h"
#include "register/tilingdata_base.h"
#include "securec.h"
