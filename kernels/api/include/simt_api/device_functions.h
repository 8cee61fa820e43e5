#pragma once

#include "kernels/api/simt/bits.h"
#include "kernels/api/simt/convert.h"
#include "kernels/api/simt/sync.h"
#include "kernels/api/simt/warp.h"

AICSIM_SIMT_WHOLE(float, float, PLAIN)
