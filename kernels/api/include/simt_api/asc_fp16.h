#pragma once

#include "kernels/api/simt/half_math.h"
#include "simt_api/device_functions.h"

AICSIM_SIMT_FLOAT16(half, half, half2)
AICSIM_SIMT_WHOLE(half, half, SAT)
AICSIM_SIMT_SAT(__float2half_ro, float, half, kOdd)
AICSIM_SIMT_SAT(__float22half2_ro, float2, half2, kOdd)

#define ASCRT_INF_FP16 half::FromBits(0x7c00)
#define ASCRT_MAX_NORMAL_FP16 half::FromBits(0x7bff)
#define ASCRT_MIN_DENORM_FP16 half::FromBits(0x1)
#define ASCRT_NAN_FP16 half::FromBits(0x7fff)
#define ASCRT_NEG_ZERO_FP16 half::FromBits(0x8000)
#define ASCRT_ONE_FP16 half::FromBits(0x3c00)
#define ASCRT_ZERO_FP16 half::FromBits(0x0)
