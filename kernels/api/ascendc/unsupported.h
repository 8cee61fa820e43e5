// Parts of Ascend C that aicsim does not model. Using one fails to compile, and says which it is.
#pragma once

#include <cstdint>

#include "isa/architecture.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/registers/types.h"
#else
#define __simd_vf__ _Pragma("GCC error \"this architecture has no register-based vector API\"")
#define __simd_callee__ __simd_vf__
#define __VEC_SCOPE__ __simd_vf__
#endif
#ifndef AICSIM_HAS_REGISTERS
#define __simt_vf__ _Pragma("GCC error \"only architecture 3510 has SIMT\"")
#define __simt_callee__ __simt_vf__
#endif

#ifndef TILING_KEY_IS  // The CPU-debug build has it.
#define TILING_KEY_IS(key) \
  _Pragma("GCC error \"aicsim does not support tiling keys outside an operator's folder\"") false
#endif
#define AICSIM_IS_ANY_KEY(a, b, c, d, e, f, g, h, ...)                             \
  (TILING_KEY_IS(a) || TILING_KEY_IS(b) || TILING_KEY_IS(c) || TILING_KEY_IS(d) || \
   TILING_KEY_IS(e) || TILING_KEY_IS(f) || TILING_KEY_IS(g) || TILING_KEY_IS(h))
// Up to eight keys.
#define TILING_KEY_LIST(key, ...) \
  AICSIM_IS_ANY_KEY(key, __VA_ARGS__ __VA_OPT__(, ) key, key, key, key, key, key, key)

#ifdef AICSIM_HAS_NARROW_FLOATS
namespace AscendC {
inline constexpr uint32_t VECTOR_REG_WIDTH = 256;
inline constexpr uint32_t ONE_BLOCK_SIZE = 32;  // Code for 2201 has its own.
}  // namespace AscendC
#endif

namespace AscendC {

template <class... Arguments>
int64_t CheckLocalMemoryIA(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));
template <class... Arguments>
int64_t GetArchVersion(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));
template <class... Arguments>
int64_t GetProgramCounter(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));
template <class... Arguments>
int64_t GetStoreAtomicConfig(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));
template <class... Arguments>
int64_t SetAippFunctions(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));
template <class... Arguments>
int64_t CreateCubeResGroup(const Arguments&...)
    __attribute__((unavailable("aicsim does not support it")));

}  // namespace AscendC
