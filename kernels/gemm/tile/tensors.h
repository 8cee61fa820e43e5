// Tensors at given addresses. The library lays out on-chip memory itself, without a TPipe.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/layout.h"

namespace aicsim::gemm {

// The tile components follow this architecture unless they are given one, as they must be by code
// that serves both.
using isa::kCompiledArch;

template <class T>
  requires ascendc::kIsFourBits<T>
inline constexpr uint32_t kC0<T> = 2 * kBlockBytes;

template <class T>
inline constexpr uint32_t kBits = AscendC::SizeOfBits<T>::value;

// Copies move all narrow floats of one width alike, so code for these two serves them all.
using Float8 = isa::NarrowFloat<isa::ElementType::kF8E4M3>;
using Float4 = isa::NarrowFloat<isa::ElementType::kF4E2M1>;

template <class T>
__aicore__ inline AscendC::GlobalTensor<T> GlobalAt(__gm__ uint8_t* address) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(address));
  return tensor;
}

template <class T>
__aicore__ inline AscendC::LocalTensor<T> LocalAt(AscendC::TPosition position, uint32_t address,
                                                  uint32_t bytes) {
  return AscendC::LocalTensor<T>(position, address, bytes * 8 / kBits<T>);
}

}  // namespace aicsim::gemm
