// The C API's copies between GM, L1, L0A and L0B on 2201. Blocks are 32 B and fractals 512 B.
#pragma once

#include "kernels/api/c_api/cube_load.h"

#define AICSIM_BURSTS uint16_t n_burst, uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap

#define AICSIM_SIZED(name)                                                     \
  AICSIM_WITH_SYNC(AICSIM_ON_USE, name, (void* dst, void* src, uint32_t size), \
                   name(dst, src, 1, aicsim::c_api::BlocksIn(size), 0, 0))
#define AICSIM_PADDED(mode)                                                             \
  AICSIM_ON_USE void asc_copy_gm2l1_pad##mode(void* dst, void* src, AICSIM_BURSTS) {    \
    copy_gm_to_cbuf(dst, src, 0, n_burst, len_burst, src_gap, dst_gap, PAD_MODE##mode); \
  }                                                                                     \
  AICSIM_SIZED(asc_copy_gm2l1_pad##mode)

AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_gm2l1, (void* dst, void* src, AICSIM_BURSTS),
                 copy_gm_to_cbuf(dst, src, 0, n_burst, len_burst, src_gap, dst_gap, PAD_NONE))
AICSIM_SIZED(asc_copy_gm2l1)
AICSIM_PADDED(1)
AICSIM_PADDED(2)
AICSIM_PADDED(3)
AICSIM_PADDED(4)
AICSIM_PADDED(5)
AICSIM_PADDED(6)
AICSIM_PADDED(7)
AICSIM_PADDED(8)
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_l12gm, (void* dst, void* src, AICSIM_BURSTS),
                 copy_cbuf_to_gm(dst, src, 0, n_burst, len_burst, src_gap, dst_gap))
#undef AICSIM_PADDED
#undef AICSIM_SIZED
#undef AICSIM_BURSTS

#define AICSIM_ND_TO_NZ(intrinsic, Types)                                                 \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                             \
      Types, asc_copy_gm2l1_nd2nz,                                                        \
      (T * dst, T * src, uint16_t nd_num, uint16_t n_value, uint16_t d_value,             \
       uint16_t src_nd_matrix_stride, uint16_t src_d_value, uint16_t dst_nz_c0_stride,    \
       uint16_t dst_nz_n_stride, uint16_t dst_nz_matrix_stride),                          \
      intrinsic(dst, src, 0, nd_num, n_value, d_value, src_nd_matrix_stride, src_d_value, \
                dst_nz_c0_stride, dst_nz_n_stride, dst_nz_matrix_stride))
AICSIM_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b8, Integer8)
AICSIM_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b16, Any16)
AICSIM_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b32s, Any32)
#undef AICSIM_ND_TO_NZ

// Further arguments go last in the call of the intrinsic.
#define AICSIM_FRACTALS(name, intrinsic, Types, ...)                                \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                       \
      Types, name,                                                                  \
      (T * dst, T * src, uint16_t start_index, uint8_t repeat, uint16_t src_stride, \
       uint16_t dst_gap),                                                           \
      intrinsic(dst, src, start_index, repeat, src_stride, dst_gap, 0, __VA_ARGS__))
#define AICSIM_TO_L0(side)                                                                         \
  AICSIM_FRACTALS(asc_copy_gm2l0##side, load_gm_to_c##side, Operand, addr_cal_mode_t::inc)         \
  AICSIM_FRACTALS(asc_copy_gm2l0##side, load_gm_to_c##side##_s4, Is<int4b_t>,                      \
                  addr_cal_mode_t::inc)                                                            \
  AICSIM_FRACTALS(asc_copy_l12l0##side, load_cbuf_to_c##side, Operand, false,                      \
                  addr_cal_mode_t::inc)                                                            \
  AICSIM_FRACTALS(asc_copy_l12l0##side, load_cbuf_to_c##side##_s4, Is<int4b_t>, false,             \
                  addr_cal_mode_t::inc)                                                            \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                      \
      Operand, asc_copy_l12l0##side##_trans,                                                       \
      (T * dst, T * src, uint16_t index_id, uint8_t repeat, uint16_t src_stride, uint16_t dst_gap, \
       bool enable_addr_decrement, uint16_t dst_frac_gap),                                         \
      load_cbuf_to_c##side##_transpose(dst, src, index_id, repeat, src_stride, dst_gap,            \
                                       enable_addr_decrement, dst_frac_gap))
// With typed pointers this name moves fractals, and with void pointers blocks.
AICSIM_FRACTALS(asc_copy_gm2l1, load_gm_to_cbuf, Operand, addr_cal_mode_t::inc)
AICSIM_TO_L0(a)
AICSIM_TO_L0(b)
#undef AICSIM_TO_L0
#undef AICSIM_FRACTALS

// The intrinsic takes the place of the indices in the high half of its source.
AICSIM_FOR_TYPES_WITH_SYNC(
    Is<int8_t>, asc_copy_l12l0b_sparse,
    (T * dst, T* src, T* index, uint16_t start_index, uint8_t repeat),
    using aicsim::c_api::OffsetOf;
    load_cbuf_to_cb_sp(dst, reinterpret_cast<T*>(uint64_t{OffsetOf(index)} << 32 | OffsetOf(src)),
                       start_index, repeat))

inline void asc_set_l13d_size(uint64_t value) { set_l1_3d_size(value); }

AICSIM_UNSUPPORTED_CALL(asc_copy_l12l0c)
AICSIM_UNSUPPORTED_CALL(asc_copy_l12l0c_sync)
AICSIM_UNSUPPORTED_CALL(asc_load_image_to_cbuf)
AICSIM_UNSUPPORTED_CALL(asc_load_image_to_cbuf_sync)
