// The Ascend C basic API, on the simulator. docs/api.md lists what it covers.
#pragma once

#include "kernels/ascendc/cross_core.h"
#include "kernels/ascendc/cube/api.h"
#include "kernels/ascendc/dump.h"
#include "kernels/ascendc/init_output.h"
#include "kernels/ascendc/layout.h"
#include "kernels/ascendc/limits.h"
#include "kernels/ascendc/list_tensor.h"
#include "kernels/ascendc/pipe.h"
#include "kernels/ascendc/print.h"
#include "kernels/ascendc/queue.h"
#include "kernels/ascendc/scalar.h"
#include "kernels/ascendc/scalar_memory.h"
#include "kernels/ascendc/sync.h"
#include "kernels/ascendc/system.h"
#include "kernels/ascendc/tensor.h"
#include "kernels/ascendc/tiling_data.h"
#include "kernels/ascendc/transfer/api.h"
#include "kernels/ascendc/types.h"
#include "kernels/ascendc/unsupported.h"
#include "kernels/ascendc/vector/api.h"

#if __has_include("kernels/highlevel/api.h")
#include "kernels/highlevel/api.h"
#endif
