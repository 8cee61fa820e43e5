// Ordering the pipes of one core: flags, barriers and mutexes.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/types.h"
#include "kernels/api/intrinsics/system.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

inline void SetEvent(AscendC::HardEvent event, int id) {
  core::SetFlag(SourceOf(event), TargetOf(event), id);
}

inline void WaitEvent(AscendC::HardEvent event, int id) {
  core::WaitFlag(SourceOf(event), TargetOf(event), id);
}

}  // namespace aicsim::ascendc

namespace AscendC {

template <HardEvent event>
void SetFlag(int32_t eventID) {
  aicsim::ascendc::SetEvent(event, eventID);
}

template <HardEvent event>
void WaitFlag(int32_t eventID) {
  aicsim::ascendc::WaitEvent(event, eventID);
}

template <pipe_t pipe>
void PipeBarrier() {
  pipe_barrier(pipe);
}

enum class MemDsbT : uint8_t { ALL, DDR, UB, SEQ };

template <MemDsbT arg0>
void DataSyncBarrier() {
  dsb(static_cast<mem_dsb_t>(arg0));
}

template <pipe_t src, pipe_t dst>
class TQueSync {
  static_assert(src != dst && src != PIPE_ALL && dst != PIPE_ALL,
                "TQueSync joins two different pipes");

 public:
  void SetFlag(TEventID id) { set_flag(src, dst, id); }
  void WaitFlag(TEventID id) { wait_flag(src, dst, id); }
};

using MutexID = uint8_t;

class Mutex {
 public:
  template <pipe_t pipe>
  static void Lock(MutexID id) {
    aicsim::core::Lock(aicsim::ascendc::PipeOf(pipe), id);
  }
  template <pipe_t pipe>
  static void Unlock(MutexID id) {
    aicsim::core::Unlock(aicsim::ascendc::PipeOf(pipe), id);
  }
};

MutexID AllocMutexID();
void ReleaseMutexID(MutexID id);

}  // namespace AscendC
