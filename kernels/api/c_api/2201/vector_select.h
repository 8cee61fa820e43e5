// The C API's masks, comparisons, and functions that pick or spread elements, on 2201.
#pragma once

#include "kernels/api/c_api/2201/vector_forms.h"

inline void asc_set_mask_count() { set_mask_count(); }
inline void asc_set_mask_norm() { set_mask_norm(); }
inline void asc_set_vector_mask(uint64_t mask1, uint64_t mask0) { set_vector_mask(mask1, mask0); }
inline void asc_get_cmp_mask(void* dst) { get_cmpmask(dst); }
inline void asc_set_cmp_mask(void* sel_mask) { set_cmpmask(sel_mask); }

inline int64_t asc_get_rsvd_count() {
  if ASC_IS_AIV
    return get_rsvd_cnt();
  return 0;
}

#define AICSIM_COMPARE_TO_BITS(relation, Types)                                          \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, asc_##relation,                                      \
                             (uint8_t* dst, T* src0, T* src1, AICSIM_BINARY_PARAMETERS), \
                             vcmpv_##relation(dst, src0, src1, AICSIM_BINARY_ARGUMENTS)) \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                            \
      Types, asc_##relation##_scalar,                                                    \
      (uint8_t* dst, T* src, aicsim::c_api::Scalar<T> value, AICSIM_UNARY_PARAMETERS),   \
      vcmpvs_##relation(dst, src, value, AICSIM_UNARY_ARGUMENTS))
// Without a destination, the result goes to the compare mask.
#define AICSIM_COMPARE(relation)                                                                   \
  AICSIM_COMPARE_TO_BITS(relation, Real)                                                           \
  AICSIM_FOR_TYPES_WITH_SYNC(Real, asc_##relation, (T * src0, T * src1, AICSIM_BINARY_PARAMETERS), \
                             vcmp_##relation(src0, src1, AICSIM_BINARY_ARGUMENTS))
AICSIM_COMPARE(lt)
AICSIM_COMPARE(le)
AICSIM_COMPARE(gt)
AICSIM_COMPARE(ge)
AICSIM_COMPARE(ne)
AICSIM_COMPARE(eq)
AICSIM_COMPARE_TO_BITS(eq, Is<int32_t>)
#undef AICSIM_COMPARE
#undef AICSIM_COMPARE_TO_BITS

AICSIM_BINARY_FORMS(asc_select, vsel, Real, T)
AICSIM_UNARY_FORMS(asc_copy, vcopy, Integer, T)

AICSIM_FOR_TYPES(Any16Or32, asc_duplicate,
                 (T * dst, aicsim::c_api::Scalar<T> src, uint8_t repeat, uint16_t dst_block_stride,
                  uint16_t dst_repeat_stride),
                 vector_dup(dst, src, repeat, dst_block_stride, 1, dst_repeat_stride, 0))
AICSIM_COUNTED(Any16Or32, asc_duplicate, (T * dst, aicsim::c_api::Scalar<T> src, uint32_t count),
               vector_dup(dst, src, 1, 1, 1, 8, 0))

AICSIM_FOR_TYPES_WITH_SYNC(Unsigned, asc_brcb,
                           (T * dst, T* src, uint16_t dst_block_stride, uint16_t dst_repeat_stride,
                            uint8_t repeat),
                           vbrcb(dst, src, dst_block_stride, dst_repeat_stride, repeat))

// These keep the elements of src0 whose bit in src1 is set.
AICSIM_FOR_TYPES(Unsigned, asc_squeeze, (T * dst, T* src0, T* src1, AICSIM_BINARY_PARAMETERS),
                 vreduce(dst, src0, src1, AICSIM_BINARY_ARGUMENTS))
AICSIM_FOR_TYPES(Unsigned, asc_reduce,
                 (T * dst, T* src0, T* src1, uint16_t repeat, uint8_t src0_block_stride,
                  uint8_t pattern_mode, uint16_t src0_repeat_stride, uint8_t src1_repeat_stride),
                 vreducev2(dst, src0, src1, repeat, src0_block_stride, pattern_mode,
                           src0_repeat_stride, src1_repeat_stride))
AICSIM_COUNTED(Unsigned, asc_reduce, (T * dst, T* src0, T* src1, uint32_t count),
               vreducev2(dst, src0, src1, 1, 1, 0, 8, 8))

namespace aicsim::c_api {

template <class T>
void Gather(T* dst, T* src, uint32_t* offsets, uint16_t dst_repeat_stride, uint8_t repeat) {
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  vgather(reinterpret_cast<Bits*>(dst), offsets, OffsetOf(src), dst_repeat_stride, repeat);
}

}  // namespace aicsim::c_api

AICSIM_FOR_TYPES(Any16Or32, asc_gather,
                 (T * dst, T* src, uint32_t* src_offset, uint16_t dst_repeat_stride,
                  uint8_t repeat),
                 aicsim::c_api::Gather(dst, src, src_offset, dst_repeat_stride, repeat))
AICSIM_COUNTED(Any16Or32, asc_gather, (T * dst, T* src, uint32_t* src_offset, uint32_t count),
               Gather(dst, src, src_offset, 8, 1))
AICSIM_FOR_TYPES_WITH_SYNC(Unsigned, asc_gather_datablock,
                           (T * dst, T* src, uint32_t* src_offset, uint16_t dst_repeat_stride,
                            uint8_t dst_block_stride, uint8_t repeat),
                           vgatherb(dst, src_offset, aicsim::c_api::OffsetOf(src),
                                    dst_repeat_stride, dst_block_stride, repeat))
