#include "kernel_operator.h"

extern "C" __global__ __aicore__ void take(GM_ADDR, GM_ADDR, GM_ADDR shapes, GM_ADDR,
                                           GM_ADDR tiling) {
  GET_TILING_DATA_WITH_STRUCT(int64_t, count, tiling);
  AscendC::GlobalTensor<int64_t> shape;
  shape.SetGlobalBuffer(reinterpret_cast<__gm__ int64_t*>(shapes));
  shape.SetValue(0, 0x80000001);
  shape.SetValue(1, count);
  AscendC::DataCacheCleanAndInvalid<int64_t, AscendC::CacheLine::SINGLE_CACHE_LINE>(shape);
}
