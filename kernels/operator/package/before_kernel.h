// Comes before an operator's kernel source, after TILING_KEY_VAR and the tensors' macros.
#pragma once

#define ASCENDC_TPL_KERNEL

#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))

#include "kernel_tiling/kernel_tiling.h"
#include "kernel_type.h"
#include "kernels/operator/package/leaked_kernel_names.h"
#include "kernels/operator/package/tiling_types.h"
#include "kernels/operator/template_kernel.h"

// After tiling_types.h, so that its macros list the structures that they get.
#include "kernels/api/ascendc/tiling_data.h"

// The operator's function is called by the kernel of after_kernel.h.
#pragma push_macro("__global__")
#undef __global__
#define __global__ inline
