// The scalar unit's way to GM: its caches, accesses that skip them, and atomics.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/intrinsics/system.h"
#include "sim/core_api.h"

namespace aicsim::ascendc {

inline isa::Operand OperandAt(const volatile void* pointer) {
  return isa::OperandAt(reinterpret_cast<uintptr_t>(pointer));
}

// Stops the kernel on architecture 2201, which has no scalar atomics.
void RequireScalarAtomics(const char* call);

// Replaces the value at `address` with change(old), and returns the old one.
template <class T, class Change>
T UpdateAtomically(const char* call, T* address, Change change) {
  RequireScalarAtomics(call);
  struct Context {
    Change& change;
    T old;
  } context{change, {}};
  core::AtomicUpdate(
      OperandAt(address), sizeof(T),
      [](void* value, void* erased) {
        auto& [apply, old] = *static_cast<Context*>(erased);
        old = *static_cast<T*>(value);
        *static_cast<T*>(value) = apply(old);
      },
      &context);
  return context.old;
}

}  // namespace aicsim::ascendc

namespace AscendC {

enum class CacheLine : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum class DcciDst : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

template <class T, CacheLine entireType, DcciDst dcciDst = DcciDst::CACHELINE_OUT>
void DataCacheCleanAndInvalid(const GlobalTensor<T>& dst) {
  dcci(dst.GetPhyAddr(), aicsim::isa::Index(entireType), aicsim::isa::Index(dcciDst));
}

// Lines of UB are never cached, but the entire cache can be flushed from any tensor.
template <class T, CacheLine entireType, DcciDst dcciDst>
void DataCacheCleanAndInvalid(const LocalTensor<T>& /*dst*/) {
  constexpr bool kAll = entireType == CacheLine::ENTIRE_DATA_CACHE;
  DataCacheCleanAndInvalid<T, entireType, kAll ? dcciDst : DcciDst::CACHELINE_UB>(
      GlobalTensor<T>());
}

template <class T>
void DataCachePreload(const GlobalTensor<uint64_t>& src, T cacheOffset) {
  dc_preload(src.GetPhyAddr(), cacheOffset);
}
inline void ICachePreLoad(int64_t preFetchLen) { icache_preload(preFetchLen); }
inline int64_t GetICachePreloadStatus() { return get_icache_prl_st(); }

template <class T>
T ReadGmByPassDCache(T* addr) {
  return ld_dev(addr, 0);
}

template <class T>
void WriteGmByPassDCache(T* addr, T value) {
  st_dev(value, addr, 0);
}

template <class T>
T AtomicAdd(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicAdd", address,
                                           [=](T old) { return old + value; });
}

template <class T>
T AtomicMax(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicMax", address,
                                           [=](T old) { return old < value ? value : old; });
}

template <class T>
T AtomicMin(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicMin", address,
                                           [=](T old) { return value < old ? value : old; });
}

template <class T>
T AtomicCas(T* address, T value1, T value2) {
  return aicsim::ascendc::UpdateAtomically("AtomicCas", address,
                                           [=](T old) { return old == value1 ? value2 : old; });
}

template <class T>
T AtomicExch(T* address, T value) {
  return aicsim::ascendc::UpdateAtomically("AtomicExch", address, [=](T) { return value; });
}

}  // namespace AscendC
