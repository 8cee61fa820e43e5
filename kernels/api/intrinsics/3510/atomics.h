// The atomics that the compiler of 3510 has built in, for the scalar unit and for SIMT threads.
// Each returns the old value.
#pragma once

#include <type_traits>

#include "kernels/api/ascendc/scalar_atomics.h"
#include "kernels/api/simt/atomics.h"

#define AICSIM_ATOMIC(name, Scalar, in_thread)                               \
  template <class T>                                                         \
  AICSIM_THREAD_FUNCTION T name(T* address, std::type_identity_t<T> value) { \
    if (aicsim::core::InThread()) return in_thread(address, value);          \
    return AscendC::Scalar(address, value);                                  \
  }
AICSIM_ATOMIC(atomicAdd, AtomicAdd, asc_atomic_add)
AICSIM_ATOMIC(atomicMax, AtomicMax, asc_atomic_max)
AICSIM_ATOMIC(atomicMin, AtomicMin, asc_atomic_min)
AICSIM_ATOMIC(atomicExch, AtomicExch, asc_atomic_exch)
#undef AICSIM_ATOMIC

template <class T>
AICSIM_THREAD_FUNCTION T atomicCAS(T* address, std::type_identity_t<T> compare,
                                   std::type_identity_t<T> value) {
  if (aicsim::core::InThread()) return asc_atomic_cas(address, compare, value);
  return AscendC::AtomicCas(address, compare, value);
}
