// What a kernel can ask about its core and its launch.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/types.h"
#include "sim/core_api.h"

namespace AscendC {

inline int64_t GetBlockNum() { return get_block_num(); }
inline int64_t GetSubBlockIdx() { return get_subblockid(); }
inline int64_t GetSubBlockNum() { return get_subblockdim(); }
inline int64_t GetTaskRatio() { return get_subblockdim(); }
inline int64_t GetTaskRation() { return get_subblockdim(); }
inline int64_t GetBlockIdx() {
  const aicsim::models::BlockPosition& at = aicsim::core::Block();
  return int64_t{at.block} * at.sub_block_count + at.sub_block;
}

constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
constexpr uint32_t GetVecLen() { return ONE_REPEAT_BYTE_SIZE; }
static constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
uint32_t GetRuntimeUBSize();

// Ticks of the system counter, which is slower than the core's clock.
int64_t GetSystemCycle();

// Puts the mask, atomic and padding registers back to their defaults.
void InitSocState();

// The 16 MiB that the vendor's libraries keep at the start of a workspace.
void SetSysWorkspaceForce(GM_ADDR workspace);
void SetSysWorkspace(GM_ADDR workspace);
GM_ADDR GetUserWorkspace(GM_ADDR workspace);

// These act only between the parts of a fused SuperKernel, and elsewhere compile to nothing.
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX>
void SetNextTaskStart() {}
inline void WaitPreTaskEnd() {}

// These bound what the vendor's profiler records. Here every launch is recorded whole.
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

template <int count = 1>
void Nop() {
  aicsim::core::SpendOperations(count);
}

enum class EngineType : int32_t { AIC = 1, AIV = 2 };

template <EngineType engine, auto funPtr, class... Args>
static void Async(Args... args) {
  if constexpr (static_cast<int32_t>(engine) == g_coreType) funPtr(args...);
}

}  // namespace AscendC

// The driver passes a __kfc_workspace__ argument through this, which returns the user's part.
extern "C" GM_ADDR aicsim_enter_workspace(GM_ADDR workspace);

GM_ADDR GetSysWorkSpacePtr();
inline void SetSysWorkSpacePtr(GM_ADDR workspace) { AscendC::SetSysWorkspaceForce(workspace); }

namespace AscendC {
using ::GetSysWorkSpacePtr;
}
