// The basic API, without the high-level one.
#pragma once

#include "kernel_type.h"
#include "kernels/api/ascendc/built_ins.h"
#include "kernels/api/ascendc/constants.h"
#include "kernels/api/ascendc/cross_core.h"
#include "kernels/api/ascendc/cube/api.h"
#include "kernels/api/ascendc/dump.h"
#include "kernels/api/ascendc/init_output.h"
#include "kernels/api/ascendc/internals.h"
#include "kernels/api/ascendc/layout.h"
#include "kernels/api/ascendc/limits.h"
#include "kernels/api/ascendc/list_tensor.h"
#include "kernels/api/ascendc/pipe.h"
#include "kernels/api/ascendc/print.h"
#include "kernels/api/ascendc/queue.h"
#include "kernels/api/ascendc/scalar.h"
#include "kernels/api/ascendc/scalar_math.h"
#include "kernels/api/ascendc/scalar_memory.h"
#include "kernels/api/ascendc/sync.h"
#include "kernels/api/ascendc/system.h"
#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/tiling_data.h"
#include "kernels/api/ascendc/transfer/api.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/ascendc/unsupported.h"
#include "kernels/api/ascendc/vector/api.h"
#include "kernels/api/ascendc/vector/signatures.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/registers/api.h"
#endif
