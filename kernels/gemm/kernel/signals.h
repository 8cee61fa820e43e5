// The cross-core flags between a matmul's cube and vector cores.
#pragma once

#include "kernel_operator.h"

namespace aicsim::gemm {

enum class Signal : uint16_t {
  kAllVectorCores,
  kOperandsPadded,
  kResultStored,
  kSlotFree,
  kAllResultsStored
};

// Between a cube core and both vector cores of its block. `kPipe` is the pipe whose work is done,
// or the one that must not go on.
template <pipe_t kPipe>
__aicore__ inline void Notify(Signal signal) {
  AscendC::CrossCoreSetFlag<2, kPipe>(static_cast<uint16_t>(signal));
}

template <pipe_t kPipe>
__aicore__ inline void Expect(Signal signal) {
  AscendC::CrossCoreWaitFlag<2, kPipe>(static_cast<uint16_t>(signal));
}

// Holds `kPipe` until MTE3 has come this far on every vector core. Meetings that hold different
// pipes need different signals, or one pipe could take the other's.
template <pipe_t kPipe, Signal kSignal = Signal::kAllVectorCores>
__aicore__ inline void MeetAllVectorCores() {
  constexpr auto kId = static_cast<uint16_t>(kSignal);
  AscendC::CrossCoreSetFlag<0, PIPE_MTE3>(kId);
  AscendC::CrossCoreWaitFlag<0, kPipe>(kId);
}

}  // namespace aicsim::gemm
