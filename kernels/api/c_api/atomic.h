// The C API's atomic modes of copies to GM.
#pragma once

#include "kernels/api/c_api/family.h"

inline void asc_set_atomic_none() { set_atomic_none(); }

#define AICSIM_ATOMIC(operation, type, suffix)        \
  inline void asc_set_atomic_##operation##_##type() { \
    set_atomic_##operation();                         \
    set_atomic_##suffix();                            \
  }
#define AICSIM_ATOMICS(type, suffix) \
  AICSIM_ATOMIC(add, type, suffix) AICSIM_ATOMIC(max, type, suffix) AICSIM_ATOMIC(min, type, suffix)
AICSIM_ATOMICS(float, f32)
AICSIM_ATOMICS(float16, f16)
AICSIM_ATOMICS(bfloat, bf16)
AICSIM_ATOMICS(int, s32)
AICSIM_ATOMICS(int16, s16)
AICSIM_ATOMICS(int8, s8)
#undef AICSIM_ATOMICS
#undef AICSIM_ATOMIC

// For the scalar unit's st_atomic.
inline void asc_get_store_atomic_config(asc_store_atomic_config& config) {
  config.config = get_st_atomic_cfg();
}
#ifdef AICSIM_C_API_2201
inline void asc_set_store_atomic_config_v1(uint16_t type, uint16_t op) {
  set_st_atomic_cfg(static_cast<atomic_type_t>(type & 7), static_cast<atomic_op_t>(op & 3));
}
#else
AICSIM_UNSUPPORTED_CALL(asc_set_store_atomic_config_v2)
#endif
