// The ways out of L0C on 3510, and the registers that they read.
#pragma once

#include <cstdint>

#include "kernels/api/intrinsics/fixpipe.h"

enum QuantMode_post : uint8_t { NoConv };

namespace aicsim::intrinsics {

// The arguments that aicsim refuses unless they are zero, in the order of the call.
struct UnmodelledStages {
  uint64_t values[11];
};

void RequireNoOtherStage(const char* name, const UnmodelledStages& stages);
void SetWideResultBatch(uint64_t config);
void SetResultRowStride(uint64_t config);

}  // namespace aicsim::intrinsics

// dstStride counts elements in every layout. The last argument sets the fields that come from
// `routing`.
#define AICSIM_COPY_RESULT(name, to, routing, ...)                                                 \
  template <class Dst, class Src>                                                                  \
  void name(Dst* dst, const Src* src, uint8_t /*sid*/, uint16_t nSize, uint16_t mSize,             \
            uint32_t dstStride, uint16_t srcStride, AICSIM_LIST routing, uint8_t clipReluPre,      \
            uint8_t unitFlagCtl, uint64_t quantPre, uint8_t reluPre, bool splitEn, bool nz2ndEn,   \
            uint64_t quantPost, uint8_t reluPost, bool clipReluPost, bool loopEnhanceEn,           \
            uint8_t eltwiseOp, bool eltwiseAntqEn, bool loopEnhanceMergeEn, bool c0PadEn,          \
            bool winoPostEn, bool broadcastEn, bool nz2dnEn) {                                     \
    using namespace aicsim;                                                                        \
    intrinsics::RequireNoOtherStage(                                                               \
        #name, {{clipReluPre, quantPost, reluPost, clipReluPost, loopEnhanceEn, eltwiseOp,         \
                 eltwiseAntqEn, loopEnhanceMergeEn, c0PadEn, winoPostEn, broadcastEn}});           \
    intrinsics::Result result = {nSize,    mSize,   dstStride, srcStride, unitFlagCtl,             \
                                 quantPre, reluPre, splitEn,   nz2ndEn,   nz2dnEn};                \
    __VA_ARGS__;                                                                                   \
    intrinsics::CopyResult({#name, isa::Memory::to, isa::Memory::kL0c},                            \
                           ascendc::ElementTypeOf<Dst>(), ascendc::ElementTypeOf<Src>(), dst, src, \
                           result);                                                                \
  }
#define AICSIM_LIST(...) __VA_ARGS__
AICSIM_COPY_RESULT(copy_matrix_cc_to_gm, kGm, (uint8_t l2CacheCtl), result.l2_control = l2CacheCtl)
AICSIM_COPY_RESULT(copy_matrix_cc_to_cbuf, kL1, (uint8_t /*l2CacheCtl*/), )
AICSIM_COPY_RESULT(copy_matrix_cc_to_ub, kUb, (uint8_t dualDstCtl, bool subBlockId),
                   result.halves = dualDstCtl;
                   result.sub_block = subBlockId)
#undef AICSIM_LIST
#undef AICSIM_COPY_RESULT

inline void set_loop3_para(uint64_t config) { aicsim::intrinsics::SetWideResultBatch(config); }
inline void set_channel_para(uint64_t config) { aicsim::intrinsics::SetResultRowStride(config); }

// Only the stages that are refused read these two.
inline void set_relu_alpha(uint64_t /*config*/) { aicsim::intrinsics::SetUnreadRegister(); }
inline void set_quant_post(uint64_t /*config*/) { aicsim::intrinsics::SetUnreadRegister(); }
