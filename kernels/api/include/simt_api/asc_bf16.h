#pragma once

#include "kernels/api/simt/half_math.h"
#include "simt_api/device_functions.h"

AICSIM_SIMT_FLOAT16(bfloat16, bfloat16_t, bfloat16x2_t)
AICSIM_SIMT_WHOLE(bfloat16, bfloat16_t, PLAIN)
AICSIM_SIMT_ROUNDED(PLAIN, __half2bfloat16, half, bfloat16_t)
AICSIM_SIMT_ROUNDED(SAT, __bfloat162half, bfloat16_t, half)

#define ASCRT_INF_BF16 bfloat16_t::FromBits(0x7f80)
#define ASCRT_MAX_NORMAL_BF16 bfloat16_t::FromBits(0x7f7f)
#define ASCRT_MIN_DENORM_BF16 bfloat16_t::FromBits(0x1)
#define ASCRT_NAN_BF16 bfloat16_t::FromBits(0x7fff)
#define ASCRT_NEG_ZERO_BF16 bfloat16_t::FromBits(0x8000)
#define ASCRT_ONE_BF16 bfloat16_t::FromBits(0x3f80)
#define ASCRT_ZERO_BF16 bfloat16_t::FromBits(0x0)
