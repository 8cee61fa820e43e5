// The C API's matrix products and their modes.
#pragma once

#include "kernels/api/c_api/family.h"

namespace aicsim::c_api {

enum class ControlBit : uint8_t { kHiF8 = 45, kHf32 = 46, kHf32Rounding = 47, kDirectionN = 51 };

inline void SetControl(ControlBit bit, bool value) {
  const int index = isa::Index(bit);
  set_ctrl(value ? sbitset1(get_ctrl(), index) : sbitset0(get_ctrl(), index));
}

template <class T>
concept Factor = Real<T> || Is<T, bfloat16_t, int8_t>;

template <class T>
using Sum = std::conditional_t<Is<T, int8_t, int4b_t>, int32_t, float>;

}  // namespace aicsim::c_api

#define AICSIM_MODE(signature, bit, value) \
  inline void signature { aicsim::c_api::SetControl(aicsim::c_api::ControlBit::bit, value); }
AICSIM_MODE(asc_enable_hf32(), kHf32, true)
AICSIM_MODE(asc_set_fp32_mode(), kHf32, false)
AICSIM_MODE(asc_enable_hf32_trans(uint32_t mode), kHf32Rounding, mode != 0)
AICSIM_MODE(asc_set_mmad_direction_m(), kDirectionN, false)
AICSIM_MODE(asc_set_mmad_direction_n(), kDirectionN, true)
#undef AICSIM_MODE

// The manual's left_height, n_dim and right_width are m, k and n.
#define AICSIM_PRODUCT \
  aicsim::c_api::Sum<T>*c_matrix, T *a_matrix, T *b_matrix, uint16_t m, uint16_t k, uint16_t n

// On 3510 the flag after unit_flag is disable_gemv, for the intrinsic as well.
#define AICSIM_MMAD(name, intrinsic, Types)                                              \
  AICSIM_FOR_TYPES_WITH_SYNC(Types, name,                                                \
                             (AICSIM_PRODUCT, uint8_t unit_flag, bool k_direction_align, \
                              bool c_matrix_source, bool c_matrix_init_val),             \
                             intrinsic(c_matrix, a_matrix, b_matrix, m, k, n, unit_flag, \
                                       k_direction_align, c_matrix_source, c_matrix_init_val))
AICSIM_MMAD(asc_mmad, mad, Factor)

#ifdef AICSIM_C_API_2201
#define AICSIM_MMAD_WITH_OFFSETS(name, intrinsic, Types)                                     \
  AICSIM_FOR_TYPES_WITH_SYNC(                                                                \
      Types, name,                                                                           \
      (AICSIM_PRODUCT, uint8_t feat_offset, uint8_t smask_offset, uint8_t unit_flag,         \
       bool k_direction_align, bool is_weight_offset, bool c_matrix_source,                  \
       bool c_matrix_init_val),                                                              \
      intrinsic(c_matrix, a_matrix, b_matrix, m, k, n, feat_offset, smask_offset, unit_flag, \
                k_direction_align, is_weight_offset, c_matrix_source, c_matrix_init_val))
AICSIM_MMAD_WITH_OFFSETS(asc_mmad, mad, Factor)
AICSIM_MMAD_WITH_OFFSETS(asc_mmad_s4, mad_s4, Is<int4b_t>)
AICSIM_MMAD(asc_mmad_s4, mad_s4, Is<int4b_t>)
#undef AICSIM_MMAD_WITH_OFFSETS

AICSIM_FOR_TYPES_WITH_SYNC(Is<int8_t>, asc_mmad_sparse,
                           (AICSIM_PRODUCT, uint8_t unit_flag, bool c_matrix_source,
                            bool c_matrix_init_val),
                           mad_sp(c_matrix, a_matrix, b_matrix, m, k, n, unit_flag, c_matrix_source,
                                  c_matrix_init_val))
#endif
#undef AICSIM_MMAD
#undef AICSIM_PRODUCT
