// The C API's flags and barriers, within a core and between cores.
#pragma once

#include "kernels/api/c_api/family.h"

namespace aicsim::c_api {

// Nothing that follows on the vector pipe or on either copying pipe starts before `pipe` is done.
inline void AwaitCopies(pipe_t pipe, pipe_t other_copies, int id) {
  const auto event = static_cast<event_t>(id);
  set_flag(pipe, other_copies, event);
  set_flag(pipe, PIPE_V, event);
  wait_flag(pipe, other_copies, event);
  wait_flag(pipe, PIPE_V, event);
  pipe_barrier(pipe);
}

enum class Among : uint8_t { kAllBlocks, kVectorCoresOfBlock, kCubeAndVector };

inline void Arrive(Among cores, pipe_t pipe, int64_t flag_id) {
  ffts_cross_core_sync(pipe, 1 | isa::Index(cores) << 4 | (flag_id & 15) << 8);
}

}  // namespace aicsim::c_api

inline void asc_sync() { pipe_barrier(PIPE_ALL); }
inline void asc_sync_vec() { pipe_barrier(PIPE_ALL); }
inline void asc_sync_pipe(pipe_t pipe) { pipe_barrier(pipe); }
inline void asc_sync_mte2(int id) { aicsim::c_api::AwaitCopies(PIPE_MTE2, PIPE_MTE3, id); }
inline void asc_sync_mte3(int id) { aicsim::c_api::AwaitCopies(PIPE_MTE3, PIPE_MTE2, id); }
inline void asc_sync_notify(pipe_t pipe, pipe_t tpipe, int32_t id) {
  set_flag(pipe, tpipe, static_cast<event_t>(id));
}
inline void asc_sync_wait(pipe_t pipe, pipe_t tpipe, int32_t id) {
  wait_flag(pipe, tpipe, static_cast<event_t>(id));
}
inline void asc_sync_data_barrier(mem_dsb_t arg) { dsb(arg); }

#ifdef AICSIM_C_API_2201
// A wait holds the scalar unit, whichever pipe it names.
#define AICSIM_WAIT(pipe, flag_id) wait_flag_dev(flag_id)
#else
#define AICSIM_WAIT(pipe, flag_id) wait_flag_dev(pipe, flag_id)
#endif
#define AICSIM_CROSS_CORE(scope, cores)                                                \
  inline void asc_sync_##scope##_arrive(pipe_t pipe, int64_t flag_id) {                \
    aicsim::c_api::Arrive(aicsim::c_api::Among::cores, pipe, flag_id);                 \
  }                                                                                    \
  inline void asc_sync_##scope##_wait([[maybe_unused]] pipe_t pipe, int64_t flag_id) { \
    AICSIM_WAIT(pipe, flag_id);                                                        \
  }
AICSIM_CROSS_CORE(inter, kAllBlocks)
AICSIM_CROSS_CORE(subblock, kVectorCoresOfBlock)
AICSIM_CROSS_CORE(block, kCubeAndVector)
#undef AICSIM_CROSS_CORE
#undef AICSIM_WAIT

#ifndef AICSIM_C_API_2201
inline void asc_sync_intra_arrive(pipe_t pipe, uint64_t sync_id) { set_intra_block(pipe, sync_id); }
inline void asc_sync_intra_wait(pipe_t pipe, uint64_t sync_id) { wait_intra_block(pipe, sync_id); }

enum ascMutexExecuteMode : uint8_t { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

inline void asc_lock(pipe_t pipe, uint8_t mutex_id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) {
  get_buf(pipe, mutex_id, mode != ASC_LOCK_BLOCK);
}
inline void asc_unlock(pipe_t pipe, uint8_t mutex_id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK) {
  rls_buf(pipe, mutex_id, mode != ASC_LOCK_BLOCK);
}
#endif
