// The tiling structures of the high-level API.
#pragma once

#include "kernels/highlevel/tiling_data.h"
#include "kernels/matmul/cube_tiling.h"
