#pragma once

#include "kernels/matmul/host_tiling.h"
