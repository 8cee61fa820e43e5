// The scalar unit's way to GM: its caches, and accesses that skip them.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/scalar_atomics.h"
#include "kernels/api/ascendc/tensor.h"
#include "kernels/api/ascendc/types.h"
#include "kernels/api/intrinsics/system.h"
#include "sim/core_api.h"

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

}  // namespace AscendC
