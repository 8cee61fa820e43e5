#pragma once

#include "kernels/api/ascendc/types.h"
#include "kernels/api/highlevel/host_tiling.h"
