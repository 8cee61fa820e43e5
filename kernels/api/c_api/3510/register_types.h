// The C API's names for registers, and what makes masks and addresses.
#pragma once

#include "kernels/api/c_api/family.h"
#include "kernels/api/intrinsics/register.h"
#include "kernels/api/registers/elements.h"

using vector_int4x2_t = vector_s4x2;
using vector_int8_t = vector_s8;
using vector_uint8_t = vector_u8;
using vector_int16_t = vector_s16;
using vector_uint16_t = vector_u16;
using vector_int32_t = vector_s32;
using vector_uint32_t = vector_u32;
using vector_int64_t = vector_s64;
using vector_uint64_t = vector_u64;
using vector_half = vector_f16;
using vector_bfloat16_t = vector_bf16;
using vector_float = vector_f32;
using vector_hifloat8_t = vector_hif8;
using vector_fp8_e4m3fn_t = vector_f8e4m3;
using vector_fp8_e5m2_t = vector_f8e5m2;
using vector_fp8_e8m0_t = vector_f8e8m0;
using vector_fp4x2_e2m1_t = vector_f4e2m1x2;
using vector_fp4x2_e1m2_t = vector_f4e1m2x2;
using vector_load_unalign = vector_align;
using vector_store_unalign = vector_align;
using addr_reg = vector_address;
using iter_reg = vector_address;

namespace aicsim::c_api {
using intrinsics::reg::Register;
}

// A function that hands its `arguments` on to an intrinsic, for whatever that takes.
#define AICSIM_OVER(name, ...)                                   \
  template <class... Arguments>                                  \
  auto name(Arguments&&... arguments) -> decltype(__VA_ARGS__) { \
    return __VA_ARGS__;                                          \
  }

#define AICSIM_OF_WIDTH(width)                                                 \
  AICSIM_OVER(asc_create_mask_##width, pset_##width(arguments...))             \
  AICSIM_OVER(asc_update_mask_##width, plt_##width(arguments..., POST_UPDATE)) \
  AICSIM_OVER(asc_intlv_##width, pintlv_##width(arguments...))                 \
  AICSIM_OVER(asc_deintlv_##width, pdintlv_##width(arguments...))              \
  AICSIM_OVER(asc_update_addr_reg_##width, vag_##width(arguments...))          \
  AICSIM_OVER(asc_create_iter_reg_##width, vag_##width(arguments...))
AICSIM_OF_WIDTH(b8)
AICSIM_OF_WIDTH(b16)
AICSIM_OF_WIDTH(b32)
#undef AICSIM_OF_WIDTH

AICSIM_OVER(asc_mem_bar, mem_bar(arguments...))
AICSIM_OVER(asc_get_mask_spr_b16, movp_b16(arguments...))
AICSIM_OVER(asc_get_mask_spr_b32, movp_b32(arguments...))
AICSIM_OVER(asc_clear_ar_spr, sprclr(SPR_AR, arguments...))
AICSIM_OVER(asc_get_ar_spr, aicsim::core::ReadAr(arguments...))
AICSIM_OVER(asc_get_squeeze_status, aicsim::core::ReadAr(arguments...))

constexpr int64_t asc_get_vf_len() { return aicsim::isa::reg::kRegisterBytes; }
