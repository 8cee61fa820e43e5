// The C API's copies on a vector core. A `size` is in bytes.
#pragma once

#include "kernels/api/c_api/family.h"

// Lengths and gaps are in blocks.
#define AICSIM_COPY(name, intrinsic)                                                  \
  AICSIM_ON_USE void name(void* dst, void* src, uint16_t n_burst, uint16_t len_burst, \
                          uint16_t src_gap, uint16_t dst_gap) {                       \
    intrinsic(dst, src, 0, n_burst, len_burst, src_gap, dst_gap);                     \
  }                                                                                   \
  AICSIM_WITH_SYNC(AICSIM_ON_USE, name, (void* dst, void* src, uint32_t size),        \
                   intrinsic(dst, src, 0, 1, aicsim::c_api::BlocksIn(size), 0, 0))

// Lengths are in bytes, and so is the gap in GM.
#define AICSIM_EXACT_COPY(name, intrinsic, Types)                            \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, name, (T * dst, T * src, uint32_t size), \
                             intrinsic(dst, src, 0, 1, size, 0, 0, 0, 0))    \
  AICSIM_EXACT_BURSTS(name, intrinsic, Types)

AICSIM_COPY(asc_copy_ub2ub, copy_ubuf_to_ubuf)

#ifdef AICSIM_C_API_2201
AICSIM_COPY(asc_copy_gm2ub, copy_gm_to_ubuf)
AICSIM_COPY(asc_copy_ub2gm, copy_ubuf_to_gm)
#define AICSIM_EXACT_BURSTS(name, intrinsic, Types)                                            \
  AICSIM_FOR_TYPES(                                                                            \
      Types, name,                                                                             \
      (T * dst, T * src, uint16_t n_burst, uint32_t len_burst, uint8_t left_padding_num,       \
       uint8_t right_padding_num, uint32_t src_gap, uint32_t dst_gap),                         \
      intrinsic(dst, src, 0, n_burst, len_burst, left_padding_num, right_padding_num, src_gap, \
                dst_gap))

namespace aicsim::c_api {

template <class T>
concept Any64 = Is<T, int64_t, uint64_t, double>;

}  // namespace aicsim::c_api

AICSIM_EXACT_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align_b8, Integer8)
AICSIM_EXACT_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align_b16, Any16)
AICSIM_EXACT_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align_b32, Any32)
AICSIM_EXACT_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align_b8, Integer8)
AICSIM_EXACT_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align_b16, Any16)
AICSIM_EXACT_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align_b32, Any32)
AICSIM_EXACT_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align_b32, Any64)
#endif
#undef AICSIM_COPY
#undef AICSIM_EXACT_COPY
#undef AICSIM_EXACT_BURSTS

AICSIM_FOR_TYPES(Any, asc_set_copy_pad_val, (T pad_value),
                 set_mov_pad_val(aicsim::c_api::BitsOf(pad_value)))
