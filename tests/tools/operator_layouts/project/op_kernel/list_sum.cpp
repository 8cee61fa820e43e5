#include "kernel_operator.h"

using namespace AscendC;

template <int kKey>
__aicore__ inline void OnlyFor() {
  static_assert(TILING_KEY_VAR == kKey, "another key's branch is instantiated");
}

template <class T>
struct Unused {
  __aicore__ T Get() { return this->misspelt; }
};

extern "C" __global__ __aicore__ void list_sum(GM_ADDR x, GM_ADDR bias, GM_ADDR sum, GM_ADDR,
                                               GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  KERNEL_TASK_TYPE(2, KERNEL_TYPE_MIX_AIV_1_0);
  GET_TILING_DATA(data, tiling);
  if (TILING_KEY_IS(1)) {
    OnlyFor<1>();
  } else if (TILING_KEY_IS(2) || TILING_KEY_IS(3)) {
    OnlyFor<2>();
  }
  GlobalTensor<DTYPE_SUM> out;
  out.SetGlobalBuffer(reinterpret_cast<__gm__ DTYPE_SUM*>(sum));
  DTYPE_SUM total = out.GetValue(0);
  ListTensorDesc list(x);
  for (uint32_t i = 0; i < data.count; ++i) {
    uint64_t shape[1];
    TensorDesc<DTYPE_X> tensor;
    tensor.SetShapeAddr(shape);
    list.GetDesc(tensor, i);
    total += *list.GetDataPtr<DTYPE_X>(i) * static_cast<int32_t>(tensor.GetShape(0));
  }
  if (bias != nullptr) total += *reinterpret_cast<__gm__ DTYPE_BIAS*>(bias);
#if ORIG_DTYPE_X == DT_INT32
  total += data.range.step;
#endif
  out.SetValue(0, total);
  DataCacheCleanAndInvalid<DTYPE_SUM, CacheLine::SINGLE_CACHE_LINE>(out);
}
