#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void shift_all(GM_ADDR x, GM_ADDR amount, GM_ADDR counts,
                                                GM_ADDR /*x_out*/, GM_ADDR /*workspace*/,
                                                GM_ADDR tiling_bytes) {
  GET_TILING_DATA(tiling, tiling_bytes);
  ListTensorDesc list(x);
  for (uint32_t i = 0; i < tiling.tensors; ++i) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(list.GetDataPtr<float>(i));
    for (int64_t j = 0; j < reinterpret_cast<__gm__ int64_t*>(counts)[i]; ++j)
      tensor.SetValue(j, tensor.GetValue(j) + *reinterpret_cast<__gm__ float*>(amount));
    DataCacheCleanAndInvalid<float, CacheLine::ENTIRE_DATA_CACHE>(tensor);
  }
}
