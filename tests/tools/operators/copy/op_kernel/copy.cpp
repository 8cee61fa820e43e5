#include "kernel_operator.h"

#if TILING_KEY_VAR == 9223372036854775807
// It lacks the workspace.
extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y, GM_ADDR tiling) {}
#else
extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y, GM_ADDR, GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(int64_t, count, tiling);
  AscendC::GlobalTensor<DTYPE_X> from;
  AscendC::GlobalTensor<DTYPE_X> to;
  from.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(x));
  to.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_X*>(y));
  for (int64_t i = 0; i < count; ++i) to.SetValue(i, from.GetValue(i));
  AscendC::DataCacheCleanAndInvalid<DTYPE_X, AscendC::CacheLine::ENTIRE_DATA_CACHE>(to);
}
#endif
