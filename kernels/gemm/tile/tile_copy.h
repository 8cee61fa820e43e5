// TileCopy: every move of a tile between GM, L1, L0A, L0B, the bias table and L0C.
// The copies set no flags: ordering them is the caller's job.
#pragma once

#include "kernels/gemm/tile/copy_gm_to_l1.h"
#include "kernels/gemm/tile/copy_l0c_to_gm.h"
#include "kernels/gemm/tile/copy_l1_to_l0.h"
#include "kernels/gemm/tile/copy_mx.h"
