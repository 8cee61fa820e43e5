// The intrinsics of the scalar unit and of synchronisation.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/cross_core.h"
#include "kernels/api/ascendc/internals.h"
#include "kernels/api/ascendc/sync.h"

inline void set_ffts_base_addr(uint64_t address) { AscendC::SetSyncBaseAddr(address); }
inline void wait_flag_dev(int64_t id) { AscendC::CrossCoreWaitFlag(static_cast<uint16_t>(id)); }
// Bits 4 and 5 are the mode, and bits 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
  aicsim::core::CrossCoreSetFlag(static_cast<int>(config >> 4 & 3), aicsim::ascendc::PipeOf(pipe),
                                 static_cast<int>(config >> 8 & 15));
}

enum cache_line_t : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void dcci(const void* address, uint64_t entire, uint64_t target = CACHELINE_OUT) {
  using namespace AscendC;
  const auto tensor = aicsim::ascendc::GmAt(aicsim::ascendc::AsBytes(address));
  if (target == CACHELINE_UB) {
    DataCacheCleanAndInvalid<uint8_t, CacheLine::SINGLE_CACHE_LINE, DcciDst::CACHELINE_UB>(tensor);
  } else if (entire == ENTIRE_DATA_CACHE) {
    DataCacheCleanAndInvalid<uint8_t, CacheLine::ENTIRE_DATA_CACHE>(tensor);
  } else {
    DataCacheCleanAndInvalid<uint8_t, CacheLine::SINGLE_CACHE_LINE>(tensor);
  }
}

enum mem_dsb_t : uint8_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

inline void dsb(mem_dsb_t /*scope*/) { AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(); }
