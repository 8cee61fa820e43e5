// Broadcasting over up to nine axes that are known only at run time, on 3510.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace AscendC {

// The vendor's has more fields, for its own use.
struct BroadcastTiling {
  static constexpr uint32_t kMostAxes = 9;

  uint32_t rank = 0;
  uint32_t dstShape[kMostAxes] = {};
  uint32_t srcShape[kMostAxes] = {};
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

AscendC::BroadcastTiling PlanBroadcast(uint32_t rank, const uint32_t* dst_shape,
                                       const uint32_t* src_shape, bool pads_rows);
void BroadcastAxes(Tensor dst, Tensor src, const AscendC::BroadcastTiling&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* dstShape, const uint32_t* srcShape,
                            bool srcInnerPad, BroadcastTiling& tiling) {
  tiling = aiv::PlanBroadcast(rank, dstShape, srcShape, srcInnerPad);
}

template <class T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr, bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* /*dstShape*/,
               const uint32_t* /*srcShape*/, const BroadcastTiling* tiling) {
  static_assert(!constSrcInnerPad, "Broadcast takes no source with padded rows");
  aiv::BroadcastAxes(dst, src, *tiling);
}

}  // namespace AscendC
