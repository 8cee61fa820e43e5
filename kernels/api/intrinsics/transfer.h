// The intrinsics that copy.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/cross_core.h"
#include "kernels/api/ascendc/internals.h"
#include "kernels/api/ascendc/sync.h"

inline void set_atomic_none() { AscendC::SetAtomicNone(); }
inline void set_padding(uint64_t bits) { AscendC::SetLoadDataPaddingValue(bits); }
inline void set_nd_para(uint64_t config) { AscendC::SetNdParaImpl(config); }

// Lengths and gaps are in blocks. The first parameter puts off instantiation until a call.
#define AICSIM_COPY(name, Call)                                                              \
  template <class Byte = uint8_t>                                                            \
  void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t nBurst, uint16_t lenBurst, \
            uint16_t srcGap, uint16_t dstGap) {                                              \
    AscendC::Call(static_cast<Byte*>(dst), static_cast<const Byte*>(src),                    \
                  {nBurst, lenBurst, srcGap, dstGap});                                       \
  }
AICSIM_COPY(copy_gm_to_ubuf, DataCopyGM2UBImpl)
AICSIM_COPY(copy_ubuf_to_gm, DataCopyUB2GMImpl)
AICSIM_COPY(copy_ubuf_to_ubuf, DataCopyUB2UBImpl)
#undef AICSIM_COPY
