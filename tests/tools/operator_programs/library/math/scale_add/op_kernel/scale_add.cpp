#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void scale_add(GM_ADDR x, GM_ADDR y, GM_ADDR z,
                                                GM_ADDR /*workspace*/, GM_ADDR tiling_bytes) {
  GET_TILING_DATA(tiling, tiling_bytes);
  const auto global = [](GM_ADDR address) {
    GlobalTensor<DTYPE_X> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(address));
    return tensor;
  };
  const uint32_t count = tiling.count;
  TPipe pipe;
  TBuf<TPosition::VECCALC> buffer;
  pipe.InitBuffer(buffer, 2 * count * sizeof(DTYPE_X));
  const LocalTensor<DTYPE_X> sum = buffer.Get<DTYPE_X>();
  DataCopy(sum, global(x), count);
  PipeBarrier<PIPE_ALL>();
  Muls(sum, sum, tiling.scale, count);
  if (tiling.absolute != 0) Abs(sum, sum, count);
  if (TILING_KEY_IS(2)) {
    DataCopy(sum[count], global(y), count);
    PipeBarrier<PIPE_ALL>();
    Add(sum, sum, sum[count], count);
  } else if (TILING_KEY_IS(1)) {
    // There is nothing to add.
  }
  PipeBarrier<PIPE_ALL>();
  DataCopy(global(z), sum, count);
}
