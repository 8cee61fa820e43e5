#include "fill.h"

#include "kernel_operator.h"

using namespace AscendC;

// Fills the start of the user's workspace.
extern "C" __global__ __aicore__ void fill(int32_t factor, GM_ADDR workspace, FillTiling tiling) {
  GlobalTensor<int32_t> global;
  global.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(workspace));
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, kCount * sizeof(int32_t));
  const LocalTensor<int32_t> local = buffer.Get<int32_t>();

  Duplicate(local, factor * tiling.value + FIRST + SECOND + THIRD, kCount);
  PipeBarrier<PIPE_ALL>();
  DataCopy(global, local, kCount);
}
