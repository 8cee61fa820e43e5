#pragma once

#include "kernels/api/simt/bits.h"
#include "kernels/api/simt/convert.h"
#include "kernels/api/simt/sync.h"
#include "kernels/api/simt/warp.h"

#ifdef __NPU_COMPILER_INTERNAL_PURE_SIMT__
#include "kernels/api/simt/address_spaces.h"
#endif

AICSIM_SIMT_WHOLE(float, float, PLAIN)
