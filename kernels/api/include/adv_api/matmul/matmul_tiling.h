#pragma once

#include "kernels/api/matmul_object/host_tiling.h"
