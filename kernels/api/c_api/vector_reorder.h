// The C API's sorting and transposing.
#pragma once

#include "kernels/api/c_api/family.h"

AICSIM_FOR_TYPES_WITH_SYNC(Real, asc_bitsort, (T * dst, T* src0, uint32_t* src1, int32_t repeat),
                           vbitsort(dst, src0, src1, static_cast<uint8_t>(repeat)))

AICSIM_FOR_TYPES_WITH_SYNC(Real, asc_mrgsort4,
                           (T * dst, T** src, uint8_t repeat, uint16_t element_length_0,
                            uint16_t element_length_1, uint16_t element_length_2,
                            uint16_t element_length_3, bool if_exhausted_suspension,
                            uint8_t valid_bit),
                           vmrgsort4(dst, src, repeat, element_length_0, element_length_1,
                                     element_length_2, element_length_3, if_exhausted_suspension,
                                     valid_bit))

AICSIM_FOR_TYPES_WITH_SYNC(Integer16, asc_transpose, (T * dst, T* src), vtranspose(dst, src))

AICSIM_FOR_TYPES(Any, asc_set_va_reg, (ub_addr8_t addr, T** src_array),
                 set_va_reg_sb(addr, src_array))

#define AICSIM_LISTS \
  ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dst_stride, uint16_t src_stride
AICSIM_WITH_SYNC(inline, asc_transto5hd_b8, (AICSIM_LISTS, bool dst_high_half, bool src_high_half),
                 scatter_vnchwconv_b8(dst, src, repeat, dst_stride, src_stride, dst_high_half,
                                      src_high_half))
AICSIM_WITH_SYNC(inline, asc_transto5hd_b16, (AICSIM_LISTS),
                 scatter_vnchwconv_b16(dst, src, repeat, dst_stride, src_stride))
AICSIM_WITH_SYNC(inline, asc_transto5hd_b32, (AICSIM_LISTS),
                 scatter_vnchwconv_b32(dst, src, repeat, dst_stride, src_stride))
#undef AICSIM_LISTS

#ifdef AICSIM_C_API_2201
// How many records the last merge took from each of its four lists.
inline void asc_get_vms4_sr(uint16_t* sorted_num) {
  if ASC_IS_AIV {
    const uint64_t counts = get_vms4_sr();
    __builtin_memcpy(sorted_num, &counts, sizeof(counts));
  }
}
#endif
