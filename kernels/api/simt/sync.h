// Barriers and fences of SIMT threads, and their control of the data cache.
#pragma once

#include "kernels/api/simt/keywords.h"

AICSIM_THREAD_FUNCTION void asc_syncthreads() { aicsim::core::ThreadBarrier(); }
AICSIM_THREAD_FUNCTION void asc_threadfence() { aicsim::core::ThreadFence(true); }
AICSIM_THREAD_FUNCTION void asc_threadfence_block() { aicsim::core::ThreadFence(false); }

// The driver knows these two by name. The data cache holds no stale bytes here.
extern "C" inline void asc_dcci_single(const volatile void* /*address*/) {}
extern "C" inline void asc_dcci_entire(const volatile void* /*address*/) {}

AICSIM_THREAD_FUNCTION void asc_nop() {}

template <class T>
AICSIM_THREAD_FUNCTION T asc_ldca(const T* address) {
  return *address;
}

template <class T>
AICSIM_THREAD_FUNCTION T asc_ldcg(const T* address) {
  T value;
  aicsim::core::LoadUncached(address, sizeof(T), &value);
  return value;
}

template <class T>
AICSIM_THREAD_FUNCTION void asc_stcg(T* address, std::type_identity_t<T> value) {
  *address = value;
}

template <class T>
AICSIM_THREAD_FUNCTION void asc_stwt(T* address, std::type_identity_t<T> value) {
  *address = value;
}
