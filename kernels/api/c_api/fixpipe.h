// The C API's ways out of L0C, and their registers.
#pragma once

#include "kernels/api/c_api/family.h"

inline void asc_set_l0c_copy_prequant(uint64_t config) { set_quant_pre(config); }
AICSIM_FOR_TYPES(Real, asc_set_l0c2gm_lrelu_alpha, (T & config), set_lrelu_alpha(config))

// The first two are places in FB.
inline void asc_set_l0c2gm_config(uint64_t relu_pre, uint64_t quant_pre, bool enable_unit_flag) {
  set_fpc((relu_pre & 0xff) | (quant_pre & 0xff) << 8 | uint64_t{enable_unit_flag} << 63);
}

#ifdef AICSIM_C_API_2201
namespace aicsim::c_api {

inline uint64_t FixpipeConfig() {
  if ASC_IS_AIC
    return get_fpc();
  return 0;
}

}  // namespace aicsim::c_api

inline uint64_t asc_get_l0c2gm_relu() { return aicsim::c_api::FixpipeConfig() & 0xff; }
inline uint64_t asc_get_l0c2gm_prequant() { return aicsim::c_api::FixpipeConfig() >> 8 & 0xff; }
inline uint64_t asc_get_l0c2gm_unitflag() { return aicsim::c_api::FixpipeConfig() >> 63; }

inline void asc_set_l0c_copy_params(uint16_t nd_num, uint16_t src_nd_stride,
                                    uint16_t dst_nd_stride) {
  set_nd_para(nd_num | uint64_t{src_nd_stride} << 16 | uint64_t{dst_nd_stride} << 32);
}

namespace aicsim::c_api {

template <class T>
concept GmFromFloat = Real<T> || Integer8<T> || Is<T, bfloat16_t>;
template <class T>
concept GmFromInt32 = Signed<T> || Is<T, half, int8_t>;
template <class T>
concept L1FromFloat = Is<T, half, bfloat16_t, int8_t>;
template <class T>
concept L1FromInt32 = Integer8<T> || Is<T, half, int16_t>;

}  // namespace aicsim::c_api

// Here T is the destination's type.
#define AICSIM_FROM_L0C(name, intrinsic, Types, From)                                     \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                             \
      Types, name,                                                                        \
      (T * dst, From * src, uint16_t n_size, uint16_t m_size, uint32_t dst_stride,        \
       uint16_t src_stride, uint8_t unit_flag_mode, uint64_t quant_pre, uint8_t relu_pre, \
       bool enable_channel_split, bool enable_nz2nd),                                     \
      intrinsic(dst, src, 0, n_size, m_size, dst_stride, src_stride, unit_flag_mode,      \
                static_cast<QuantMode_t>(quant_pre), relu_pre, enable_channel_split,      \
                enable_nz2nd))
AICSIM_FROM_L0C(asc_copy_l0c2gm, copy_matrix_cc_to_gm, GmFromFloat, float)
AICSIM_FROM_L0C(asc_copy_l0c2gm, copy_matrix_cc_to_gm, GmFromInt32, int32_t)
AICSIM_FROM_L0C(asc_copy_l0c2l1, copy_matrix_cc_to_cbuf, L1FromFloat, float)
AICSIM_FROM_L0C(asc_copy_l0c2l1, copy_matrix_cc_to_cbuf, L1FromInt32, int32_t)
#undef AICSIM_FROM_L0C
#endif

#define AICSIM_4_BIT_RESULT(name)                \
  template <class T, class... Arguments>         \
    requires aicsim::c_api::Is<T, void, int4b_t> \
  void name(T* dst, const Arguments&...)         \
      __attribute__((unavailable("aicsim does not support 4-bit results")));
#define AICSIM_TO_4_BITS(name) AICSIM_4_BIT_RESULT(name) AICSIM_4_BIT_RESULT(name##_sync)
AICSIM_TO_4_BITS(asc_copy_l0c2l1)
