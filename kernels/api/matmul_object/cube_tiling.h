// TCubeTiling: how a product is cut over cores, L1 and L0. Programs pass it as bytes, so the
// fields keep the vendor's order.
#pragma once

#include <cstdint>

// clang-format off
#define AICSIM_CUBE_TILING_FIELDS(F)                                                        \
  F(usedCoreNum) F(M) F(N) F(Ka) F(Kb) F(singleCoreM) F(singleCoreN) F(singleCoreK)         \
  F(baseM) F(baseN) F(baseK) F(depthA1) F(depthB1) F(stepM) F(stepN) F(isBias)              \
  F(transLength) F(iterateOrder) F(shareMode) F(shareL1Size) F(shareL0CSize) F(shareUbSize) \
  F(batchM) F(batchN) F(singleBatchM) F(singleBatchN) F(stepKa) F(stepKb)                   \
  F(depthAL1CacheUB) F(depthBL1CacheUB) F(dbL0A) F(dbL0B) F(dbL0C)                          \
  F(ALayoutInfoB) F(ALayoutInfoS) F(ALayoutInfoN) F(ALayoutInfoG) F(ALayoutInfoD)           \
  F(BLayoutInfoB) F(BLayoutInfoS) F(BLayoutInfoN) F(BLayoutInfoG) F(BLayoutInfoD)           \
  F(CLayoutInfoB) F(CLayoutInfoS1) F(CLayoutInfoN) F(CLayoutInfoG) F(CLayoutInfoS2)         \
  F(BatchNum) F(mxTypePara)
// clang-format on

namespace AscendC::tiling {

struct TCubeTiling {
#define AICSIM_FIELD(name) int32_t name = 0;
  AICSIM_CUBE_TILING_FIELDS(AICSIM_FIELD)
#undef AICSIM_FIELD
};

}  // namespace AscendC::tiling

using AscendC::tiling::TCubeTiling;
