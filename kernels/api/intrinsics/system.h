// The intrinsics of the scalar unit and of synchronisation.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/language.h"
#include "sim/core_api.h"

// The simulated flag hardware needs no address.
inline void set_ffts_base_addr(uint64_t /*address*/) { aicsim::core::SpendOperations(1); }
inline void wait_flag_dev(int64_t id) {
  aicsim::core::CrossCoreWaitFlag(0, aicsim::isa::Pipe::kScalar, static_cast<uint16_t>(id));
}
// Bits 4 and 5 are the mode, and bits 8 to 11 the flag.
inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
  aicsim::core::CrossCoreSetFlag(static_cast<int>(config >> 4 & 3), aicsim::ascendc::PipeOf(pipe),
                                 static_cast<int>(config >> 8 & 15));
}

enum cache_line_t : uint8_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : uint8_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };

inline void dcci(const volatile void* address, uint64_t entire, uint64_t target = CACHELINE_OUT) {
  // Lines of UB are never cached.
  if (target == CACHELINE_UB) return aicsim::core::SpendOperations(1);
  if (entire == ENTIRE_DATA_CACHE) return aicsim::core::FlushCache();
  aicsim::core::FlushCacheLine(reinterpret_cast<uintptr_t>(address));
}

enum mem_dsb_t : uint8_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

inline void dsb(mem_dsb_t /*scope*/) { aicsim::core::SpendOperations(1); }
