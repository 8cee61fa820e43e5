// The part of built_ins.h that Ascend C itself is written in: qualifiers, pipes and flags.
#pragma once

#include <cstddef>
#include <cstdint>

#include "isa/target.h"
#include "kernels/api/ascendc/narrow_types.h"
#include "sim/core_api.h"
#include "sim/uses.h"

// One address space serves all memories, and every function can run on either side.
#ifndef __aicore__
#define __aicore__
#endif
#ifndef __host__
#define __host__
#endif
#ifndef __forceinline__
#define __forceinline__ inline __attribute__((always_inline))
#endif
#define __host_aicore__
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __biasbuf__
// A tile function's parameters are plain pointers, unless the compiler places the tiles.
#define __tf__
#define __in__
#define __out__
#define __cce_get_tile_ptr(tile) (tile)
#define __sync_alias__
#define __check_sync_alias__
#define __sync_noalias__
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#ifndef GM_ADDR
#define GM_ADDR uint8_t*
#endif

#ifndef likely
#define likely(x) __builtin_expect(!!(x), 1)
#endif
#ifndef unlikely
#define unlikely(x) __builtin_expect(!!(x), 0)
#endif

enum pipe_t : uint8_t {
  PIPE_S = 0,
  PIPE_V = 1,
  PIPE_M = 2,
  PIPE_MTE1 = 3,
  PIPE_MTE2 = 4,
  PIPE_MTE3 = 5,
  PIPE_ALL = 6,
  PIPE_FIX = 10,
};

enum event_t : int32_t {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

// Clang's own cannot be passed by value on the host.
#define __fp16 half
using float16_t = half;
using float32_t = float;

enum KernelMetaType : uint8_t {
  KERNEL_TYPE_AIV_ONLY,
  KERNEL_TYPE_AIC_ONLY,
  KERNEL_TYPE_MIX_AIV_1_0,
  KERNEL_TYPE_MIX_AIC_1_0,
  KERNEL_TYPE_MIX_AIC_1_1,
  KERNEL_TYPE_MIX_AIC_1_2,
  // Of other chips. The driver passes over them.
  KERNEL_TYPE_AICORE,
  KERNEL_TYPE_VECTORCORE,
  KERNEL_TYPE_MIX_AICORE,
  KERNEL_TYPE_MIX_VECTOR_CORE,
  KERNEL_TYPE_MAX,
};

namespace aicsim::ascendc {

namespace AICSIM_USES(vector) vector {}
namespace AICSIM_USES(cube) cube {}
namespace AICSIM_USES(move) transfer {}

// PIPE_ALL names no single pipe: callers deal with it first.
constexpr isa::Pipe PipeOf(pipe_t pipe) {
  using enum isa::Pipe;
  constexpr isa::Pipe kPipes[] = {kScalar, kVector, kCube, kMte1, kMte2, kMte3};
  return pipe < PIPE_ALL ? kPipes[pipe] : kFixpipe;
}

}  // namespace aicsim::ascendc

inline void set_flag(pipe_t from, pipe_t to, int32_t id) {
  aicsim::core::SetFlag(aicsim::ascendc::PipeOf(from), aicsim::ascendc::PipeOf(to), id);
}

inline void wait_flag(pipe_t from, pipe_t to, int32_t id) {
  aicsim::core::WaitFlag(aicsim::ascendc::PipeOf(from), aicsim::ascendc::PipeOf(to), id);
}

inline void pipe_barrier(pipe_t pipe) {
  if (pipe == PIPE_ALL) return aicsim::core::BarrierAll();
  aicsim::core::Barrier(aicsim::ascendc::PipeOf(pipe));
}

// The vendor's compiler lets a host function have an intrinsic's name and parameters, and prefers
// the intrinsic in device code.
#ifdef __clang__
#define AICSIM_PREFERRED __attribute__((enable_if(true, "")))
#else
#define AICSIM_PREFERRED
#endif

AICSIM_PREFERRED inline int64_t get_block_idx() { return aicsim::core::Block().block; }
AICSIM_PREFERRED inline int64_t get_block_num() { return aicsim::core::Block().block_count; }
AICSIM_PREFERRED inline int64_t get_subblockid() { return aicsim::core::Block().sub_block; }
AICSIM_PREFERRED inline int64_t get_subblockdim() { return aicsim::core::Block().sub_block_count; }

namespace aicsim::ascendc {

// Stands for `__gm__ T` and the like where a class is specialised on it. No type is ever this.
template <int kWhich, class T>
struct Qualified;

// Reads as an integer whose value depends on the running core.
template <int64_t (*kRead)()>
struct SystemVariable {
  operator int64_t() const { return kRead(); }
};

}  // namespace aicsim::ascendc

inline constexpr aicsim::ascendc::SystemVariable<get_block_idx> block_idx;
inline constexpr aicsim::ascendc::SystemVariable<get_block_num> block_num;
