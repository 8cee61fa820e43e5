// The C API's constants, enums, and unions that lay out a register.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/built_ins.h"
#include "kernels/api/ascendc/types.h"

#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_NOT_AIV ASCEND_IS_NOT_AIV
#define ASC_IS_NOT_AIC ASCEND_IS_NOT_AIC

inline constexpr uint32_t C_API_AIC_TYPE = AscendC::AIC;
inline constexpr uint32_t C_API_AIV_TYPE = AscendC::AIV;
inline constexpr uint32_t C_API_MIX_TYPE = AscendC::MIX;

inline constexpr uint16_t ASC_C_API_DATABLOCK_NUM = 8;
inline constexpr uint16_t ASC_C_API_ONE_DATABLOCK_SIZE = aicsim::isa::kBlockBytes;
inline constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;
inline constexpr uint8_t ASC_VDEQ_SIZE = 16;

using order_t = Order_t;

enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN,
  NOTALLOC_DROP,
};

enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_CLEAN = 4,
};

union asc_fill_value_config {
  uint64_t config = 0;
  struct {
    uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17;
  };
};

union asc_store_atomic_config {
  uint64_t config = 0;
  struct {
    uint64_t atomic_type : 3, atomic_op : 2, reserved1 : 59;
  };
};

union asc_set_l0c_copy_params_config {
  uint64_t config = 0;
  struct {
    uint64_t nd_num : 16, src_nd_stride : 16, dst_nd_stride : 16;
  };
};

union asc_load3d_v2_config {
  uint64_t config = uint64_t{1} << 16;  // One repeat.
  struct {
    uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39;
  };
};

union asc_l13d_fmatrix_config {
  uint64_t config = 0;
  struct {
    uint16_t l1_height, l1_width;
    uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
  };
};

union asc_ndim_pad_count_config {
  uint64_t config = 0;
  struct {
    uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
    uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
  };
};

// A union's default, as an object and as a number.
#define AICSIM_DEFAULT(Union, object, number) \
  inline constexpr Union object{};            \
  inline constexpr uint64_t number = object.config;
AICSIM_DEFAULT(asc_fill_value_config, ASC_FILL_VALUE_DEFAULT_CFG, ASC_FILL_VALUE_DEFAULT_VALUE)
AICSIM_DEFAULT(asc_store_atomic_config, ASC_STORE_ATOMIC_DEFAULT_CFG,
               ASC_STORE_ATOMIC_DEFAULT_VALUE)
AICSIM_DEFAULT(asc_set_l0c_copy_params_config, ASC_DEFAULT_SET_L0C_COPY_PARAMS_CFG,
               ASC_DEFAULT_SET_L0C_COPY_PARAMS_CONFIG_VALUE)
AICSIM_DEFAULT(asc_load3d_v2_config, ASC_DEFAULT_LOAD3D_V2_CONFIG,
               ASC_DEFAULT_LOAD3D_V2_CONFIG_VALUE)
AICSIM_DEFAULT(asc_l13d_fmatrix_config, ASC_DEFAULT_L13D_FMATRIX_CONFIG,
               ASC_DEFAULT_L13D_FMATRIX_CONFIG_VALUE)
AICSIM_DEFAULT(asc_ndim_pad_count_config, ASC_DEFAULT_NDIM_PAD_COUNT_CONFIG,
               ASC_DEFAULT_NDIM_PAD_COUNT_CONFIG_VALUE)
#undef AICSIM_DEFAULT

// What the vendor's headers promise a kernel, whatever the platform's keys say.
#ifdef AICSIM_C_API_2201
inline constexpr uint64_t ASC_UB_SIZE = (192 << 10) - 256;
inline constexpr uint64_t ASC_L1_SIZE = (512 << 10) - 256;
inline constexpr uint64_t ASC_L0C_SIZE = 128 << 10;
inline constexpr uint64_t ASC_BT_SIZE = 1 << 10;
#else
inline constexpr uint64_t ASC_UB_SIZE = 248 << 10;
inline constexpr uint64_t ASC_L1_SIZE = 512 << 10;
inline constexpr uint64_t ASC_L0C_SIZE = 256 << 10;
inline constexpr uint64_t ASC_BT_SIZE = 4 << 10;
#endif
inline constexpr uint64_t ASC_L0A_SIZE = 64 << 10;
inline constexpr uint64_t ASC_L0B_SIZE = 64 << 10;
