// The C API's ways into L1, L0A, L0B and the tables that both architectures have.
#pragma once

#include "kernels/api/c_api/family.h"

template <class T>
void asc_copy_l12bt(uint64_t dst, T* src, uint16_t conv_control, uint16_t n_burst,
                    uint16_t len_burst, uint16_t source_gap, uint16_t dst_gap) {
  copy_cbuf_to_bt(dst, src, conv_control, n_burst, len_burst, source_gap, dst_gap);
}
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_l12bt, (uint64_t dst, void* src, uint32_t size),
                 asc_copy_l12bt(dst, src, 0, 1, aicsim::c_api::BlocksIn(size), 0, 0))

AICSIM_ON_USE void asc_copy_l12fb(void* dst, void* src, uint16_t n_burst, uint16_t len_burst,
                                  uint16_t src_gap_size, uint16_t dst_gap_size) {
  copy_cbuf_to_fbuf(dst, src, n_burst, len_burst, src_gap_size, dst_gap_size);
}
AICSIM_WITH_SYNC(AICSIM_ON_USE, asc_copy_l12fb, (void* dst, void* src, uint32_t size),
                 asc_copy_l12fb(dst, src, 1, aicsim::c_api::BlocksIn(size), 0, 0))

namespace aicsim::c_api {

template <class T>
concept Fillable = Real<T> || Integer<T>;
template <class T>
concept WideOperand = Any32<T> || Is<T, half, bfloat16_t>;
template <class T>
concept Operand = WideOperand<T> || Integer8<T>;

}  // namespace aicsim::c_api

#define AICSIM_FILL_WITH(name, intrinsic, Types, Value)                                   \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, name,                                                 \
                             (T * dst, Value value, const asc_fill_value_config& config), \
                             intrinsic(dst, config.config, value))
#define AICSIM_FILL(name, intrinsic)                               \
  AICSIM_FILL_WITH(name, intrinsic, Fillable, half)                \
  AICSIM_FILL_WITH(name, intrinsic, Fillable, uint32_t)            \
  AICSIM_FILL_WITH(name, intrinsic##_h, Is<bfloat16_t>, half)      \
  AICSIM_FILL_WITH(name, intrinsic##_ui, Is<bfloat16_t>, uint32_t) \
  AICSIM_FILL_WITH(name, intrinsic##_bf16, Is<bfloat16_t>, bfloat16_t)

#define AICSIM_IMG2COL(name, intrinsic, Types)                                                     \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                      \
      Types, name,                                                                                 \
      (T * dst, T * src, uint16_t k_extension, uint16_t m_extension, uint16_t k_start_pt,          \
       uint16_t m_start_pt, uint8_t stride_w, uint8_t stride_h, uint8_t filter_w,                  \
       uint8_t filter_h, uint8_t dilation_filter_w, uint8_t dilation_filter_h, bool filter_size_w, \
       bool filter_size_h, bool transpose, bool f_matrix_ctrl, uint16_t channel_size),             \
      intrinsic(dst, src, k_extension, m_extension, k_start_pt, m_start_pt, stride_w, stride_h,    \
                filter_w, filter_h, dilation_filter_w, dilation_filter_h, filter_size_w,           \
                filter_size_h, transpose, f_matrix_ctrl, channel_size))

AICSIM_FILL(asc_fill_l1, create_cbuf_matrix)
AICSIM_IMG2COL(asc_copy_l12l0a, img2colv2_cbuf_to_ca, Operand)
AICSIM_IMG2COL(asc_copy_l12l0b, img2colv2_cbuf_to_cb, WideOperand)
#ifdef AICSIM_C_API_2201
AICSIM_FILL(asc_fill_l0a, create_ca_matrix)
AICSIM_FILL(asc_fill_l0b, create_cb_matrix)
AICSIM_IMG2COL(asc_copy_l12l0a, img2colv2_cbuf_to_ca_s4, Is<int4b_t>)
#endif
#undef AICSIM_FILL_WITH
#undef AICSIM_FILL

inline void asc_set_l13d_rpt(const asc_load3d_v2_config& config) { set_l3d_rpt(config.config); }
inline void asc_set_l13d_fmatrix(const asc_l13d_fmatrix_config& config) {
  set_fmatrix(config.config);
}
inline void asc_set_l13d_fmatrix_b(const asc_l13d_fmatrix_config& config) {
  set_fmatrix_b(config.config);
}

// This one is for bytes, which the register holds twice.
inline void asc_set_l13d_padding(uint64_t config) { set_padding(config << 8 | (config & 0xff)); }
inline void asc_set_l13d_padding(uint16_t config) { set_padding(config); }
inline void asc_set_l13d_padding(int16_t config) { set_padding(aicsim::c_api::BitsOf(config)); }
inline void asc_set_l13d_padding(half config) { set_padding(aicsim::c_api::BitsOf(config)); }
