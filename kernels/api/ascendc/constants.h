// Constants of the vendor's implementation that operators use.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/types.h"

namespace AscendC {

inline constexpr int32_t HALF_FACTOR = 2;
inline constexpr int32_t DOUBLE_FACTOR = 2;
inline constexpr uint32_t INT4_BIT_NUM = 4;
inline constexpr uint16_t UINT12_MAX = 4095;
inline constexpr uint16_t UINT15_MAX = 32767;
inline constexpr uint32_t F32_INF = 0x7f800000;
inline constexpr uint32_t F32_NEG_INF = 0xff800000;
inline constexpr uint32_t F32_NAN = 0x7fc00000;

inline constexpr int32_t FULL_MASK_LEN = 128;
inline constexpr int32_t HALF_MASK_LEN = 64;
inline constexpr int32_t DEFAULT_REDUCE_DST_REP_STRIDE = 1;
inline constexpr uint32_t HALF_REPEAT_SIZE = ONE_REPEAT_HALF_SIZE;
inline constexpr uint32_t FLOAT_REPEAT_SIZE = ONE_REPEAT_FLOAT_SIZE;
inline constexpr uint32_t MAX_REPEAT_HALF_SIZE = HALF_REPEAT_SIZE * MAX_REPEAT_TIMES;
inline constexpr uint32_t MAX_REPEAT_FLOAT_SIZE = FLOAT_REPEAT_SIZE * MAX_REPEAT_TIMES;
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;
inline constexpr uint32_t BRCB_MAX_REPEAT_SIZE = BRCB_BROADCAST_NUMBER * MAX_REPEAT_TIMES;

// The compiler's names for the values of addrMode and unitFlag.
inline constexpr uint8_t inc = 0;
inline constexpr uint8_t UFMode0 = 0;
inline constexpr uint8_t UFMode2 = 2;
inline constexpr uint8_t UFMode3 = 3;

inline constexpr TEventID INVALID_TEVENTID = -1;

// The cross-core flags that SyncAll takes.
inline constexpr uint16_t SYNC_AIC_FLAG = 11;
inline constexpr uint16_t SYNC_AIV_FLAG = 12;
inline constexpr uint16_t SYNC_AIC_AIV_FLAG = 13;
inline constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

}  // namespace AscendC
