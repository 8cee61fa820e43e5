// The cube: its loads, its product and its results.
#pragma once

#include "kernels/ascendc/cube/fixpipe.h"
#include "kernels/ascendc/cube/load_2d.h"
#include "kernels/ascendc/cube/load_3d.h"
#include "kernels/ascendc/cube/mmad.h"
#include "kernels/ascendc/cube/unsupported.h"
