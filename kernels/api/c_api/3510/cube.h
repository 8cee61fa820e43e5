// The C API's loads, products and results that only 3510 has.
#pragma once

#include "kernels/api/c_api/3510/elements.h"
#include "kernels/api/c_api/cube.h"
#include "kernels/api/c_api/cube_load.h"
#include "kernels/api/c_api/fixpipe.h"

namespace aicsim::c_api {

template <class T>
concept FourBits = Fp4<T> || Is<T, int4b_t>;
template <class T>
concept FourBitsInGm = Fp4<T> || Is<T, void>;
template <class T>
concept Transposable = Operand<T> || Float8<T>;
template <class T>
concept MoreLeftImages = Integer16<T> || Float8<T>;
template <class T>
concept MoreRightImages = MoreLeftImages<T> || Integer8<T>;

template <class B, class A>
concept PairsWith = (Fp8<A> && Fp8<B>) || (Is<A, hifloat8_t> && Is<B, A>);
template <class B, class A>
concept PairsWithScaled = (Fp8<A> && Fp8<B>) || (Fp4<A> && Fp4<B>);

template <class T, class From>
concept ResultOf =
    Is<From, float, int32_t> && (Is<T, From, half, bfloat16_t> || Integer8<T> || Float8<T>);
template <class T, class From>
concept L1ResultOf = Is<From, float, int32_t> && (Is<T, From, half> || Integer8<T>);

}  // namespace aicsim::c_api

#define AICSIM_FROM_GM(intrinsic, Types)                                                         \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, asc_copy_gm2l1,                                              \
                             (T * dst, T * src, uint32_t m_start_position,                       \
                              uint32_t k_start_position, uint16_t dst_stride, uint16_t m_step,   \
                              uint16_t k_step, uint8_t decomp_mode, uint8_t l2_cache_ctl),       \
                             intrinsic(dst, src, m_start_position, k_start_position, dst_stride, \
                                       m_step, k_step, 0, decomp_mode, l2_cache_ctl))
AICSIM_FROM_GM(load_gm_to_cbuf_2dv2, Movable)
AICSIM_FROM_GM(load_gm_to_cbuf_2dv2_s4, FourBitsInGm)
#undef AICSIM_FROM_GM

#define AICSIM_RECTANGLE(name, intrinsic, Types, transpose)                                    \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                  \
      Types, name,                                                                             \
      (T * dst, T * src, uint16_t m_start_position, uint16_t k_start_position, uint8_t m_step, \
       uint8_t k_step, int16_t src_stride, uint16_t dst_stride),                               \
      intrinsic(dst, src, m_start_position, k_start_position, m_step, k_step, src_stride,      \
                dst_stride, transpose))
#define AICSIM_TO_L0(side)                                                                      \
  AICSIM_RECTANGLE(asc_copy_l12l0##side, load_cbuf_to_c##side, Movable, false)                  \
  AICSIM_RECTANGLE(asc_copy_l12l0##side, load_cbuf_to_c##side##_s4, FourBits, false)            \
  AICSIM_RECTANGLE(asc_copy_l12l0##side##_transpose, load_cbuf_to_c##side, Movable, true)       \
  AICSIM_RECTANGLE(asc_copy_l12l0##side##_transpose, load_cbuf_to_c##side##_s4, FourBits, true) \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                   \
      Is<fp8_e8m0_t>, asc_copy_l12l0##side##_mx,                                                \
      (uint64_t dst, T* src, uint16_t x_start_pos, uint16_t y_start_pos, uint8_t x_step,        \
       uint8_t y_step, uint16_t src_stride, uint16_t dst_stride),                               \
      load_cbuf_to_c##side##_mx(dst, src, x_start_pos, y_start_pos, x_step, y_step, src_stride, \
                                dst_stride))
AICSIM_TO_L0(a)
AICSIM_TO_L0(b)
#undef AICSIM_TO_L0
#undef AICSIM_RECTANGLE

#define AICSIM_SQUARES(intrinsic, Types)                                                           \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                      \
      Types, asc_copy_l12l0b_trans,                                                                \
      (T * dst, T * src, uint16_t index_id, uint8_t repeat, uint16_t src_stride, uint16_t dst_gap, \
       uint16_t dst_frac_gap, uint16_t src_frac_gap),                                              \
      intrinsic(dst, src, index_id, repeat, src_stride, dst_gap, false, dst_frac_gap,              \
                src_frac_gap))
AICSIM_SQUARES(load_cbuf_to_cb_transpose, Transposable)
AICSIM_SQUARES(load_cbuf_to_cb_transpose_s4, FourBits)
#undef AICSIM_SQUARES

AICSIM_IMG2COL(asc_copy_l12l0a, img2colv2_cbuf_to_ca, MoreLeftImages)
AICSIM_IMG2COL(asc_copy_l12l0b, img2colv2_cbuf_to_cb, MoreRightImages)
inline void asc_set_l3d_rpt_b(uint64_t config) { set_l3d_rpt_b(config); }
inline void asc_set_l12l0_padding_val(uint64_t config) { set_padding_b(config); }

// As AICSIM_FOR_TYPES_WITH_SYNC, where the types T depend on another, U.
#define AICSIM_FOR_PAIRS(Pairs, name, parameters, ...) \
  template <class U, aicsim::c_api::Pairs<U> T>        \
  void name parameters {                               \
    __VA_ARGS__;                                       \
  }                                                    \
  template <class U, aicsim::c_api::Pairs<U> T>        \
  void name##_sync parameters {                        \
    __VA_ARGS__;                                       \
    pipe_barrier(PIPE_ALL);                            \
  }

#define AICSIM_PRODUCT(name, intrinsic, Pairs)                                                   \
  AICSIM_FOR_PAIRS(                                                                              \
      Pairs, name,                                                                               \
      (float* c_matrix, U* a_matrix, T* b_matrix, uint16_t m, uint16_t k, uint16_t n,            \
       uint8_t unit_flag, bool disable_gemv, bool c_matrix_source, bool c_matrix_init_val),      \
      intrinsic(c_matrix, a_matrix, b_matrix, m, k, n, unit_flag, disable_gemv, c_matrix_source, \
                c_matrix_init_val))
AICSIM_PRODUCT(asc_mmad, mad, PairsWith)
AICSIM_PRODUCT(asc_mmad_mx, mad_mx, PairsWithScaled)
#undef AICSIM_PRODUCT

// The pointers' types tell fp8 from hif8, and the mode that would overrule them is not simulated.
inline void asc_enable_fp8() { aicsim::c_api::SetControl(aicsim::c_api::ControlBit::kHiF8, false); }
AICSIM_UNSUPPORTED_CALL(asc_enable_hif8)

#define AICSIM_SHAPE \
  T *dst, U *src, uint16_t n_size, uint16_t m_size, uint32_t dst_stride, uint16_t src_stride
#define AICSIM_STAGES                                                                            \
  uint8_t clip_relu_pre, uint8_t unit_flag_ctl, uint64_t quant_pre, uint8_t relu_pre,            \
      bool split_en, bool nz2nd_en, uint64_t quant_post, uint8_t relu_post, bool clip_relu_post, \
      uint8_t eltwise_op, bool eltwise_antq_en, bool c0_pad_en
#define AICSIM_COPY(intrinsic, broadcast_en, nz2dn_en, ...)                                  \
  intrinsic(dst, src, 0, n_size, m_size, dst_stride, src_stride, __VA_ARGS__, clip_relu_pre, \
            unit_flag_ctl, quant_pre, relu_pre, split_en, nz2nd_en, quant_post, relu_post,   \
            clip_relu_post, false, eltwise_op, eltwise_antq_en, false, c0_pad_en, false,     \
            broadcast_en, nz2dn_en)
AICSIM_FOR_PAIRS(ResultOf, asc_copy_l0c2gm,
                 (AICSIM_SHAPE, uint8_t l2_cache_ctl, AICSIM_STAGES, bool broadcast_en,
                  bool nz2dn_en),
                 AICSIM_COPY(copy_matrix_cc_to_gm, broadcast_en, nz2dn_en, l2_cache_ctl))
AICSIM_FOR_PAIRS(ResultOf, asc_copy_l0c2ub,
                 (AICSIM_SHAPE, uint8_t dual_dst_ctl, bool sub_blockid, AICSIM_STAGES,
                  bool broadcast_en, bool nz2dn_en),
                 AICSIM_COPY(copy_matrix_cc_to_ub, broadcast_en, nz2dn_en, dual_dst_ctl,
                             sub_blockid))
AICSIM_FOR_PAIRS(L1ResultOf, asc_copy_l0c2l1, (AICSIM_SHAPE, AICSIM_STAGES),
                 AICSIM_COPY(copy_matrix_cc_to_cbuf, false, false, 0))
#undef AICSIM_COPY
#undef AICSIM_STAGES
#undef AICSIM_SHAPE
#undef AICSIM_FOR_PAIRS
AICSIM_TO_4_BITS(asc_copy_l0c2gm)
AICSIM_TO_4_BITS(asc_copy_l0c2ub)

inline void asc_set_l0c2gm_nz2nd(uint64_t nd_num, uint64_t src_nd_stride, uint64_t dst_nd_stride) {
  set_loop3_para(nd_num | src_nd_stride << 16 | dst_nd_stride << 32);
}
inline void asc_set_l0c2gm_channel_para(uint64_t config) { set_channel_para(config); }
inline void asc_set_l0c2gm_quant_post(uint64_t config) { set_quant_post(config); }
inline void asc_set_l0c2gm_relu_alpha(uint64_t config) { set_relu_alpha(config); }
