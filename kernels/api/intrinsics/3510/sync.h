// The ordering that 3510 adds: waits that hold one pipe, flags within a block, and mutexes.
#pragma once

#include <cstdint>

#include "kernels/api/intrinsics/system.h"

// Libraries name the SSBuffer in templates. The driver refuses a cast to it that is compiled.
#define __ssbuf__

namespace aicsim::intrinsics {

inline constexpr int kIntraBlockMode = 4;

inline void RequireBlocking(bool non_blocking) {
  if (non_blocking)
    core::Fail({isa::FaultKind::kUnsupported, "get_buf and rls_buf: aicsim has no mode but 0"});
}

}  // namespace aicsim::intrinsics

inline void wait_flag_dev(pipe_t pipe, int64_t id) {
  aicsim::core::CrossCoreWaitFlag(0, aicsim::ascendc::PipeOf(pipe), static_cast<uint16_t>(id));
}

// On the cube core, ids from 16 are those of the second vector core.
inline void set_intra_block(pipe_t pipe, uint64_t id) {
  aicsim::core::CrossCoreSetFlag(aicsim::intrinsics::kIntraBlockMode, aicsim::ascendc::PipeOf(pipe),
                                 static_cast<uint16_t>(id));
}
inline void wait_intra_block(pipe_t pipe, uint64_t id) {
  aicsim::core::CrossCoreWaitFlag(aicsim::intrinsics::kIntraBlockMode,
                                  aicsim::ascendc::PipeOf(pipe), static_cast<uint16_t>(id));
}

inline void get_buf(pipe_t pipe, uint64_t id, bool mode) {
  aicsim::intrinsics::RequireBlocking(mode);
  aicsim::core::Lock(aicsim::ascendc::PipeOf(pipe), static_cast<uint16_t>(id));
}
inline void rls_buf(pipe_t pipe, uint64_t id, bool mode) {
  aicsim::intrinsics::RequireBlocking(mode);
  aicsim::core::Unlock(aicsim::ascendc::PipeOf(pipe), static_cast<uint16_t>(id));
}
