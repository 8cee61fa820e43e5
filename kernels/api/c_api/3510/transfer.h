// The C API's copies from GM and UB on 3510, and their registers. A `size` is in bytes.
#pragma once

#include "kernels/api/c_api/3510/elements.h"

namespace aicsim::c_api {

// The enum, or its number as in earlier releases.
template <class Mode>
struct L2Mode {
  L2Mode(Mode mode) : value(static_cast<uint8_t>(mode)) {}
  L2Mode(uint8_t number) : value(number) {}

  uint8_t value;
};
using LoadMode = L2Mode<asc_load_l2_cache_mode>;
using StoreMode = L2Mode<asc_store_l2_cache_mode>;

constexpr uint64_t LoopSizes(uint64_t inner, uint64_t outer) {
  constexpr uint64_t kMask = (1 << 21) - 1;
  return (inner & kMask) | (outer & kMask) << 21;
}

constexpr uint64_t LoopStrides(uint64_t in_gm, uint64_t on_chip) {
  return (in_gm & ((uint64_t{1} << 40) - 1)) | on_chip << 40;
}

}  // namespace aicsim::c_api

// Lengths and strides are bytes.
AICSIM_ON_USE void asc_copy_gm2ub(void* dst, void* src, uint16_t n_burst, uint16_t len_burst,
                                  uint16_t src_stride, uint16_t dst_stride) {
  copy_gm_to_ubuf_align_v2(dst, src, 0, n_burst, len_burst, 0, 0, false, 0, src_stride, dst_stride);
}
AICSIM_ON_USE void asc_copy_ub2gm(void* dst, void* src, uint16_t n_burst, uint16_t len_burst,
                                  uint16_t dst_stride, uint16_t src_stride) {
  copy_ubuf_to_gm_align_v2(dst, src, 0, n_burst, len_burst, 0, dst_stride, src_stride);
}
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_gm2ub, (void* dst, void* src, uint32_t size),
                 asc_copy_gm2ub(dst, src, 1, size, 0, 0))
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_ub2gm, (void* dst, void* src, uint32_t size),
                 asc_copy_ub2gm(dst, src, 1, size, 0, 0))

AICSIM_FOR_TYPES(Movable, asc_copy_gm2ub_align,
                 (T * dst, T* src, uint16_t n_burst, uint32_t len_burst, uint8_t left_padding_num,
                  uint8_t right_padding_num, bool enable_constant_pad,
                  aicsim::c_api::LoadMode l2_cache_mode, uint64_t src_stride, uint32_t dst_stride),
                 copy_gm_to_ubuf_align_v2(dst, src, 0, n_burst, len_burst, left_padding_num,
                                          right_padding_num, enable_constant_pad,
                                          l2_cache_mode.value, src_stride, dst_stride))
AICSIM_FOR_TYPES(Movable, asc_copy_ub2gm_align,
                 (T * dst, T* src, uint16_t n_burst, uint32_t len_burst,
                  aicsim::c_api::StoreMode l2_cache_mode, uint64_t dst_stride, uint32_t src_stride),
                 copy_ubuf_to_gm_align_v2(dst, src, 0, n_burst, len_burst, l2_cache_mode.value,
                                          dst_stride, src_stride))
AICSIM_FOR_TYPES_WITH_SYNC(Movable, asc_copy_gm2ub_align, (T * dst, T* src, uint32_t size),
                           copy_gm_to_ubuf_align_v2(dst, src, 0, 1, size, 0, 0, false, 0, 0, 0))
AICSIM_FOR_TYPES_WITH_SYNC(Movable, asc_copy_ub2gm_align, (T * dst, T* src, uint32_t size),
                           copy_ubuf_to_gm_align_v2(dst, src, 0, 1, size, 0, 0, 0))
AICSIM_FOR_TYPES_WITH_SYNC(Movable, asc_copy_gm2l1_align,
                           (T * dst, T* src, uint32_t n_burst, uint32_t len_burst,
                            uint8_t left_padding_count, uint8_t right_padding_count,
                            bool data_select_bit, uint8_t l2_cache_ctl, uint64_t burst_src_stride,
                            uint32_t burst_dst_stride),
                           copy_gm_to_cbuf_align_v2(dst, src, 0, n_burst, len_burst,
                                                    left_padding_count, right_padding_count,
                                                    data_select_bit, l2_cache_ctl, burst_src_stride,
                                                    burst_dst_stride))

// Lengths and gaps are blocks.
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_gm2l1,
                 (void* dst, void* src, uint32_t n_burst, uint32_t len_burst, uint8_t pad_func_mode,
                  uint64_t src_gap, uint32_t dst_gap),
                 copy_gm_to_cbuf_v2(dst, src, 0, n_burst, len_burst, pad_func_mode, 0, src_gap,
                                    dst_gap))
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_l12ub,
                 (void* dst, void* src, bool sub_blockid, uint16_t n_burst, uint16_t len_burst,
                  uint16_t src_gap, uint16_t dst_gap),
                 copy_cbuf_to_ubuf(dst, src, sub_blockid, n_burst, len_burst, src_gap, dst_gap))
AICSIM_ON_USE void asc_copy_ub2l1(void* dst, void* src, uint16_t n_burst, uint16_t len_burst,
                                  uint16_t src_gap, uint16_t dst_gap) {
  copy_ubuf_to_cbuf(dst, src, 0, n_burst, len_burst, src_gap, dst_gap);
}
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_ub2l1, (void* dst, void* src, uint32_t size),
                 asc_copy_ub2l1(dst, src, 1, aicsim::c_api::BlocksIn(size), 0, 0))

#define AICSIM_TO_NZ(layout)                                                                \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                               \
      Movable, asc_copy_gm2l1_##layout,                                                     \
      (T * dst, T * src, uint64_t loop1_src_stride, uint8_t l2_cache_ctl, uint16_t n_value, \
       uint32_t d_value, uint64_t loop4_src_stride, bool smallc0_en),                       \
      copy_gm_to_cbuf_multi_##layout(dst, src, 0, loop1_src_stride, l2_cache_ctl, n_value,  \
                                     d_value, loop4_src_stride, smallc0_en))
AICSIM_TO_NZ(nd2nz)
AICSIM_TO_NZ(dn2nz)
#undef AICSIM_TO_NZ
inline void asc_set_gm2l1_nz_para(uint64_t config) { set_mte2_nz_para(config); }

#define AICSIM_LOOP_STRIDE(path, way, loop, in_gm, on_chip)                                \
  inline void asc_set_##path##_##loop##_stride(uint64_t src_stride, uint64_t dst_stride) { \
    set_##loop##_stride_##way(aicsim::c_api::LoopStrides(in_gm, on_chip));                 \
  }
#define AICSIM_LOOPS(path, way, in_gm, on_chip)                                      \
  inline void asc_set_##path##_loop_size(uint64_t loop1_size, uint64_t loop2_size) { \
    set_loop_size_##way(aicsim::c_api::LoopSizes(loop1_size, loop2_size));           \
  }                                                                                  \
  AICSIM_LOOP_STRIDE(path, way, loop1, in_gm, on_chip)                               \
  AICSIM_LOOP_STRIDE(path, way, loop2, in_gm, on_chip)
AICSIM_LOOPS(gm2ub, outtoub, src_stride, dst_stride)
AICSIM_LOOPS(gm2l1, outtol1, src_stride, dst_stride)
AICSIM_LOOPS(ub2gm, ubtoout, dst_stride, src_stride)
#undef AICSIM_LOOPS
#undef AICSIM_LOOP_STRIDE
inline void asc_set_gm2ub_pad(uint32_t pad_val) { set_pad_val_outtoub(pad_val); }
inline void asc_set_gm2l1_pad(uint32_t pad_val) { set_pad_val_outtol1(pad_val); }

#define AICSIM_NDIM_COPY(intrinsic, Types)                                                       \
  AICSIM_FOR_TYPES(                                                                              \
      Types, asc_ndim_copy_gm2ub,                                                                \
      (T * dst, T * src, uint32_t loop0_size, uint32_t loop1_size, uint32_t loop2_size,          \
       uint32_t loop3_size, uint32_t loop4_size, uint8_t loop0_lp_count, uint8_t loop0_rp_count, \
       bool padding_mode, aicsim::c_api::LoadMode l2_cache_mode),                                \
      intrinsic(dst, src, 0, loop0_size, loop1_size, loop2_size, loop3_size, loop4_size,         \
                loop0_lp_count, loop0_rp_count, padding_mode, l2_cache_mode.value))
AICSIM_NDIM_COPY(nddma_out_to_ub_b8, AnyByte)
AICSIM_NDIM_COPY(nddma_out_to_ub_b16, Any16)
AICSIM_NDIM_COPY(nddma_out_to_ub_b32, Any32)
#undef AICSIM_NDIM_COPY

#define AICSIM_NDIM_STRIDE(loop)                                                       \
  inline void asc_set_ndim_##loop##_stride(uint64_t dst_stride, uint64_t src_stride) { \
    set_##loop##_stride_nddma(src_stride << 20 | (dst_stride & 0xfffff));              \
  }
AICSIM_NDIM_STRIDE(loop0)
AICSIM_NDIM_STRIDE(loop1)
AICSIM_NDIM_STRIDE(loop2)
AICSIM_NDIM_STRIDE(loop3)
AICSIM_NDIM_STRIDE(loop4)
#undef AICSIM_NDIM_STRIDE
inline void asc_set_ndim_pad_count(const asc_ndim_pad_count_config& config) {
  set_pad_cnt_nddma(config.config);
}
AICSIM_FOR_TYPES(Any, asc_set_ndim_pad_value, (T pad_value),
                 set_pad_val_nddma(aicsim::c_api::BitsOf(pad_value)))
inline void asc_ndim_copy_dci() { nd_dma_dci(); }
