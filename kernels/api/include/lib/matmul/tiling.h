#pragma once

#include "kernel_tiling/kernel_tiling.h"
#include "kernels/api/matmul_object/config.h"
