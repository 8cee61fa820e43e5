// The tensor behind a raw pointer, for the calls that take one.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/tensor.h"

namespace aicsim::ascendc {

template <class T>
AscendC::LocalTensor<T> UbAt(const T* pointer) {
  return AscendC::LocalTensor<T>(
      AscendC::TBuffAddr{.bufferAddr = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(pointer)),
                         .logicPos = static_cast<uint8_t>(AscendC::TPosition::VECCALC)});
}

template <class T>
AscendC::GlobalTensor<T> GmAt(const T* pointer) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(const_cast<T*>(pointer));
  return tensor;
}

inline const uint8_t* AsBytes(const void* pointer) { return static_cast<const uint8_t*>(pointer); }

}  // namespace aicsim::ascendc
