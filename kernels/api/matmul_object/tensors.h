// From an operand back to a typed tensor.
#pragma once

#include "kernels/api/ascendc/tensor.h"

namespace aicsim::mm {

template <class T>
AscendC::GlobalTensor<T> GlobalOf(const isa::Operand& at) {
  AscendC::GlobalTensor<T> tensor;
  tensor.address_ = reinterpret_cast<T*>(at.address);
  if (at.extent != isa::kUnknownExtent) {
    tensor.end_ = at.address + at.extent;
    tensor.bufferSize_ = uint64_t{at.extent} * 8 / AscendC::SizeOfBits<T>::value;
  }
  if (at.bypass_l2) tensor.cacheMode_ = AscendC::CacheMode::CACHE_MODE_DISABLE;
  return tensor;
}

template <class T>
AscendC::LocalTensor<T> LocalOf(const isa::Operand& at) {
  using enum AscendC::TPosition;
  using enum isa::Memory;
  const AscendC::TPosition position = at.memory == kL1    ? A1
                                      : at.memory == kL0a ? A2
                                      : at.memory == kL0b ? B2
                                      : at.memory == kL0c ? CO1
                                      : at.memory == kBt  ? C2
                                                          : VECIN;
  return AscendC::LocalTensor<T>(AscendC::TBuffAddr{at.extent, static_cast<uint32_t>(at.address),
                                                    nullptr, static_cast<uint8_t>(position)});
}

}  // namespace aicsim::mm
