// Ordering between cores: the hardware's flags, and barriers that poll global memory.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/intrinsics/system.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

AICSIM_USES(signal) void SyncAllCores(bool vector_only);
void SyncAllByPolling(const isa::Operand& workspace, const isa::Operand& ub_workspace,
                      bool vector_only, int32_t used_cores);
// Waits until the slot of this block and event holds `from`, then changes it to `to`.
void FlipEventSlot(const isa::Operand& workspace, bool vector_only, int32_t block, int32_t event,
                   int32_t from, int32_t to);

}  // namespace aicsim::ascendc

namespace AscendC {

template <uint8_t modeId, pipe_t pipe>
void CrossCoreSetFlag(uint16_t flagId) {
  static_assert(pipe != PIPE_ALL, "CrossCoreSetFlag follows one pipe, not PIPE_ALL");
  aicsim::core::CrossCoreSetFlag(modeId, aicsim::ascendc::PipeOf(pipe), flagId);
}

template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
void CrossCoreWaitFlag(uint16_t flagId) {
  aicsim::core::CrossCoreWaitFlag(modeId, aicsim::ascendc::PipeOf(pipe == PIPE_ALL ? PIPE_S : pipe),
                                  flagId);
}

template <pipe_t pipe>
void NotifyEvent(uint16_t flagId) {
  CrossCoreSetFlag<2, pipe>(flagId);
}

template <pipe_t pipe = PIPE_S>
void WaitEvent(uint16_t flagId) {
  CrossCoreWaitFlag<0, pipe>(flagId);
}

inline void SetSyncBaseAddr(uint64_t config) { set_ffts_base_addr(config); }

template <bool isAIVOnly = true>
void SyncAll() {
  aicsim::ascendc::SyncAllCores(isAIVOnly);
}

// The calls below keep 32 bytes for each core in `gmWorkspace`, which must start as zeros.
template <bool isAIVOnly = true>
void SyncAll(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& ubWorkspace,
             int32_t usedCores = 0) {
  aicsim::ascendc::SyncAllByPolling(gmWorkspace.operand(), aicsim::ascendc::OperandOf(ubWorkspace),
                                    isAIVOnly, usedCores);
}

template <bool isAIVOnly = true>
void IBSet(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& /*ubWorkspace*/,
           int32_t blockIdx, int32_t eventID) {
  aicsim::ascendc::FlipEventSlot(gmWorkspace.operand(), isAIVOnly, blockIdx, eventID, 0, 1);
}

template <bool isAIVOnly = true>
void IBWait(const GlobalTensor<int32_t>& gmWorkspace, const LocalTensor<int32_t>& /*ubWorkspace*/,
            int32_t blockIdx, int32_t eventID) {
  aicsim::ascendc::FlipEventSlot(gmWorkspace.operand(), isAIVOnly, blockIdx, eventID, 1, 0);
}

// Lets the blocks through a section one at a time, in ascending order.
void InitDetermineComputeWorkspace(const GlobalTensor<int32_t>& gmWorkspace,
                                   const LocalTensor<int32_t>& ubWorkspace);
void WaitPreBlock(const GlobalTensor<int32_t>& gmWorkspace,
                  const LocalTensor<int32_t>& ubWorkspace);
void NotifyNextBlock(const GlobalTensor<int32_t>& gmWorkspace,
                     const LocalTensor<int32_t>& ubWorkspace);

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

}  // namespace AscendC

namespace aicsim::ascendc {

// One group of vector cores waits until all of another group have arrived.
class GroupBarrier {
 public:
  GroupBarrier(GM_ADDR groupWorkspace, uint32_t arriveSizeIn, uint32_t waitSizeIn);
  void Arrive(uint32_t arriveIndex);
  void Wait(uint32_t waitIndex);
  uint64_t GetWorkspaceLen() const;

 private:
  isa::Operand arrivals_;
  isa::Operand departures_;
  uint32_t arrive_size_;
  uint32_t wait_size_;
  uint32_t times_arrived_ = 0;
  uint32_t times_waited_ = 0;
};

}  // namespace aicsim::ascendc

namespace AscendC {

template <PipeMode pipeMode>
class GroupBarrier : public aicsim::ascendc::GroupBarrier {
  static_assert(pipeMode == PipeMode::MTE3_MODE, "GroupBarrier has only MTE3_MODE");

 public:
  using aicsim::ascendc::GroupBarrier::GroupBarrier;
};

}  // namespace AscendC
