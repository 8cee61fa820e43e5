// The intrinsics of 3510's vector functions. Each records one operation on registers.
#pragma once

#include "kernels/api/intrinsics/register/addresses.h"
#include "kernels/api/intrinsics/register/arithmetic.h"
#include "kernels/api/intrinsics/register/conversions.h"
#include "kernels/api/intrinsics/register/loads_stores.h"
#include "kernels/api/intrinsics/register/masks.h"
#include "kernels/api/intrinsics/register/moves.h"
#include "kernels/api/intrinsics/register/unaligned.h"

// Only the intrinsics themselves are global.
using namespace aicsim::intrinsics::reg::calls;

// The bytes of a register, and its elements of each width.
#define CCE_VL 256
#define ELE_CNT_B8 CCE_VL
#define ELE_CNT_B16 (CCE_VL / 2)
#define ELE_CNT_B32 (CCE_VL / 4)
static_assert(CCE_VL == aicsim::isa::reg::kRegisterBytes);
