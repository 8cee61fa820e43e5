// The C API's conversions on 2201.
#pragma once

#include "kernels/api/c_api/2201/vector_forms.h"

// To nearest even, to nearest with ties away, down, up and towards zero.
#define AICSIM_ROUNDED(name, intrinsic, From, To)        \
  AICSIM_UNARY_FORMS(name##_rn, intrinsic##r, From, To)  \
  AICSIM_UNARY_FORMS(name##_rna, intrinsic##a, From, To) \
  AICSIM_UNARY_FORMS(name##_rd, intrinsic##f, From, To)  \
  AICSIM_UNARY_FORMS(name##_ru, intrinsic##c, From, To)  \
  AICSIM_UNARY_FORMS(name##_rz, intrinsic##z, From, To)
#define AICSIM_PLAIN_AND_ROUNDED(...) AICSIM_UNARY_FORMS(__VA_ARGS__) AICSIM_ROUNDED(__VA_ARGS__)

AICSIM_PLAIN_AND_ROUNDED(asc_float2half, vconv_f322f16, Is<float>, half)
AICSIM_UNARY_FORMS(asc_float2half_ro, vconv_f322f16o, Is<float>, half)
AICSIM_ROUNDED(asc_float2bfloat16, vconv_f322bf16, Is<float>, bfloat16_t)
AICSIM_ROUNDED(asc_float2float, vconv_f322f32, Is<float>, float)
AICSIM_ROUNDED(asc_float2int16, vconv_f322s16, Is<float>, int16_t)
AICSIM_ROUNDED(asc_float2int32, vconv_f322s32, Is<float>, int32_t)
AICSIM_ROUNDED(asc_float2int64, vconv_f322s64, Is<float>, int64_t)

AICSIM_UNARY_FORMS(asc_half2float, vconv_f162f32, Is<half>, float)
AICSIM_PLAIN_AND_ROUNDED(asc_half2int4, vconv_f162s4, Is<half>, int4b_t)
AICSIM_PLAIN_AND_ROUNDED(asc_half2int8, vconv_f162s8, Is<half>, int8_t)
AICSIM_PLAIN_AND_ROUNDED(asc_half2uint8, vconv_f162u8, Is<half>, uint8_t)
AICSIM_ROUNDED(asc_half2int16, vconv_f162s16, Is<half>, int16_t)
AICSIM_ROUNDED(asc_half2int32, vconv_f162s32, Is<half>, int32_t)

AICSIM_UNARY_FORMS(asc_bfloat162float, vconv_bf162f32, Is<bfloat16_t>, float)
AICSIM_ROUNDED(asc_bfloat162int32, vconv_bf162s32, Is<bfloat16_t>, int32_t)

AICSIM_UNARY_FORMS(asc_int42half, vconv_s42f16, Is<int4b_t>, half)
AICSIM_UNARY_FORMS(asc_int82half, vconv_s82f16, Is<int8_t>, half)
AICSIM_UNARY_FORMS(asc_uint82half, vconv_u82f16, Is<uint8_t>, half)
AICSIM_PLAIN_AND_ROUNDED(asc_int162half, vconv_s162f16, Is<int16_t>, half)
AICSIM_UNARY_FORMS(asc_int162float, vconv_s162f32, Is<int16_t>, float)
AICSIM_PLAIN_AND_ROUNDED(asc_int322float, vconv_s322f32, Is<int32_t>, float)
AICSIM_UNARY_FORMS(asc_int322int16, vconv_s322s16, Is<int32_t>, int16_t)
AICSIM_UNARY_FORMS(asc_int322int64, vconv_s322s64, Is<int32_t>, int64_t)
AICSIM_ROUNDED(asc_int642float, vconv_s642f32, Is<int64_t>, float)
AICSIM_UNARY_FORMS(asc_int642int32, vconv_s642s32, Is<int64_t>, int32_t)
#undef AICSIM_ROUNDED
#undef AICSIM_PLAIN_AND_ROUNDED

AICSIM_UNARY_FORMS(asc_deq_int322half, vconv_deq, Is<int32_t>, half)

// These fill the high or the low half of each block, so the destination is as long as the source.
#define AICSIM_TO_HALF_BLOCKS(name, intrinsic)                                       \
  AICSIM_FOR_TYPES(Integer8, name, (T * dst, int16_t* src, AICSIM_UNARY_PARAMETERS), \
                   intrinsic(dst, src, AICSIM_UNARY_ARGUMENTS))                      \
  AICSIM_COUNTED(Integer8, name, (T * dst, int16_t* src, uint32_t count),            \
                 intrinsic(dst, src, 1, 1, 1, 8, 8))
AICSIM_TO_HALF_BLOCKS(asc_deq_int162b8_h, vconv_deqs162b8h)
AICSIM_TO_HALF_BLOCKS(asc_deq_int162b8_l, vconv_deqs162b8l)
AICSIM_TO_HALF_BLOCKS(asc_vdeq_int162b8_h, vconv_vdeqs162b8h)
AICSIM_TO_HALF_BLOCKS(asc_vdeq_int162b8_l, vconv_vdeqs162b8l)
#undef AICSIM_TO_HALF_BLOCKS

namespace aicsim::c_api {

inline uint64_t DeqScale(float scale, int16_t offset, bool is_signed) {
  return BitsOf(scale) | (BitsOf(offset) & 0x1ff) << 37 | uint64_t{is_signed} << 46;
}

}  // namespace aicsim::c_api

inline void asc_set_deq_scale(half scale) { set_deqscale(scale); }

inline void asc_set_deq_scale(float scale, int16_t offset, bool sign_mode) {
  set_deqscale(aicsim::c_api::DeqScale(scale, offset, sign_mode));
}

// The scalar unit writes the table to `tmp`, and the register gets its place in blocks.
inline void asc_set_deq_scale(uint64_t* tmp, const float* scale_arr, const int16_t* offset_arr,
                              const bool* sign_mode_arr) {
  using namespace aicsim::c_api;
  if ASC_IS_AIV {
    for (int i = 0; i < ASC_VDEQ_SIZE; ++i)
      tmp[i] = DeqScale(scale_arr[i], offset_arr[i], sign_mode_arr[i]);
    set_deqscale(uint64_t{BlocksIn(OffsetOf(tmp))});
  }
}
