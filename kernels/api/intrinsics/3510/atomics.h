// The atomics that the compiler of 3510 has built in. Each returns the old value.
#pragma once

#include <type_traits>

#include "kernels/api/ascendc/scalar_atomics.h"

#define AICSIM_ATOMIC(name, Scalar)                   \
  template <class T>                                  \
  T name(T* address, std::type_identity_t<T> value) { \
    return AscendC::Scalar(address, value);           \
  }
AICSIM_ATOMIC(atomicAdd, AtomicAdd)
AICSIM_ATOMIC(atomicMax, AtomicMax)
AICSIM_ATOMIC(atomicMin, AtomicMin)
AICSIM_ATOMIC(atomicExch, AtomicExch)
#undef AICSIM_ATOMIC

template <class T>
T atomicCAS(T* address, std::type_identity_t<T> compare, std::type_identity_t<T> value) {
  return AscendC::AtomicCas(address, compare, value);
}
