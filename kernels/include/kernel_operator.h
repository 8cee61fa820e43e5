// The Ascend C basic API, on the simulator. docs/api.md lists what it covers.
#pragma once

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
