// Tensors at given addresses. The library lays out on-chip memory itself, without a TPipe.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/layout.h"

namespace aicsim::gemm {

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> GlobalAt(__gm__ uint8_t* address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <class T>
__aicore__ inline AscendC::LocalTensor<T> LocalAt(AscendC::TPosition position, uint32_t address,
                                                  uint32_t bytes) {
  return AscendC::LocalTensor<T>(position, address, bytes / sizeof(T));
}

}  // namespace aicsim::gemm
