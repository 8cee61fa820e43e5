// The host side of the high-level API.
#pragma once

// The vendor's header brings this in, and host code relies on that.
#include <iostream>

#include "kernels/api/highlevel/host_tiling.h"
#include "kernels/api/matmul_object/host_tiling.h"
#include "register/tilingdata_base.h"
#include "securec.h"
