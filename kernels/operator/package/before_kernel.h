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

// In the vendor's build of an operator this needs no semicolon.
#undef KERNEL_TASK_TYPE_DEFAULT
#define KERNEL_TASK_TYPE_DEFAULT(type) \
  AICSIM_CALL_IN_ANY_SCOPE(__COUNTER__, aicsim_declare_kernel_type(type));

// The operator's function is called by the kernel of after_kernel.h.
#pragma push_macro("__global__")
#undef __global__
#define __global__ inline
