// The intrinsics of the vector unit. Those on pointers are the instructions of a memory-based unit,
// and follow the mask registers. Strides are in blocks.
#pragma once

#include "kernels/api/intrinsics/vector/arithmetic.h"
#include "kernels/api/intrinsics/vector/compare_select.h"
#include "kernels/api/intrinsics/vector/conversions.h"
#include "kernels/api/intrinsics/vector/moves.h"
#include "kernels/api/intrinsics/vector/reductions.h"
#include "kernels/api/intrinsics/vector/registers.h"
#include "kernels/api/intrinsics/vector/sort.h"
