#pragma once

#include "kernel_operator.h"

__aicore__ inline AscendC::GlobalTensor<float> Floats(GM_ADDR address) {
  AscendC::GlobalTensor<float> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(address));
  return tensor;
}
