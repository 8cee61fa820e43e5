// The Ascend C basic API, on the simulator. docs/api.md lists what it covers.
#pragma once

#include "kernels/ascendc/cross_core.h"
#include "kernels/ascendc/pipe.h"
#include "kernels/ascendc/queue.h"
#include "kernels/ascendc/sync.h"
#include "kernels/ascendc/system.h"
#include "kernels/ascendc/tensor.h"
#include "kernels/ascendc/types.h"

#if __has_include("kernels/ascendc/vector/api.h")
#include "kernels/ascendc/vector/api.h"
#endif
#if __has_include("kernels/ascendc/transfer/api.h")
#include "kernels/ascendc/transfer/api.h"
#endif
#if __has_include("kernels/ascendc/cube/api.h")
#include "kernels/ascendc/cube/api.h"
#endif
