// The C API's reductions on 2201.
#pragma once

#include "kernels/api/c_api/2201/vector_forms.h"

#define AICSIM_REDUCE(name, intrinsic, ...)                                         \
  AICSIM_FOR_TYPES(Real, name,                                                      \
                   (T * dst, T * src, uint8_t repeat, uint16_t dst_repeat_stride,   \
                    uint16_t src_block_stride, uint16_t src_repeat_stride),         \
                   intrinsic(dst, src, repeat, dst_repeat_stride, src_block_stride, \
                             src_repeat_stride __VA_OPT__(, ) __VA_ARGS__))         \
  AICSIM_COUNTED(Real, name, (T * dst, T * src, uint32_t count),                    \
                 intrinsic(dst, src, 1, 1, 1, 8 __VA_OPT__(, ) __VA_ARGS__))
AICSIM_REDUCE(asc_pair_reduce_sum, vcpadd)
AICSIM_REDUCE(asc_datablock_reduce_sum, vcgadd)
AICSIM_REDUCE(asc_datablock_reduce_max, vcgmax)
AICSIM_REDUCE(asc_datablock_reduce_min, vcgmin)
AICSIM_REDUCE(asc_repeat_reduce_sum, vcadd, false)

#define AICSIM_EXTREME(name, intrinsic)                              \
  AICSIM_REDUCE(name##_value_index, intrinsic, Order_t::VALUE_INDEX) \
  AICSIM_REDUCE(name##_index_value, intrinsic, Order_t::INDEX_VALUE) \
  AICSIM_REDUCE(name##_only_value, intrinsic, Order_t::ONLY_VALUE)   \
  AICSIM_REDUCE(name##_only_index, intrinsic, Order_t::ONLY_INDEX)
AICSIM_EXTREME(asc_repeat_reduce_max, vcmax)
AICSIM_EXTREME(asc_repeat_reduce_min, vcmin)
#undef AICSIM_EXTREME
#undef AICSIM_REDUCE

inline int64_t asc_get_acc_val() {
  if ASC_IS_AIV
    return get_acc_val();
  return 0;
}

// Both read one register, which holds the extreme of the last reduction and its index.
template <aicsim::c_api::Real T>
void asc_get_reduce_max_cnt(T& val, uint32_t& index) {
  if ASC_IS_AIV {
    const uint64_t bits = get_max_min_cnt();
    __builtin_memcpy(static_cast<void*>(&val), &bits, sizeof(T));
    index = bits >> 32;
  }
}
AICSIM_FOR_TYPES(Real, asc_get_reduce_min_cnt, (T & val, uint32_t& index),
                 asc_get_reduce_max_cnt(val, index))
