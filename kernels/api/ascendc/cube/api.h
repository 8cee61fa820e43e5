// The cube: its loads, its product and its results.
#pragma once

#include "kernels/api/ascendc/cube/fixpipe.h"
#include "kernels/api/ascendc/cube/fixpipe_bursts.h"
#include "kernels/api/ascendc/cube/load_2d.h"
#include "kernels/api/ascendc/cube/load_3d.h"
#include "kernels/api/ascendc/cube/mmad.h"
#include "kernels/api/ascendc/cube/unsupported.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/ascendc/cube/bit_mode.h"
#endif
