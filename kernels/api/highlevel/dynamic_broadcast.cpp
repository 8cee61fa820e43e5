#include "kernels/api/highlevel/dynamic_broadcast.h"

#include <algorithm>

#include "kernels/api/highlevel/rearrange.h"

namespace aicsim::ascendc::vector {

using AscendC::BroadcastTiling;

BroadcastTiling PlanBroadcast(uint32_t rank, const uint32_t* dst_shape, const uint32_t* src_shape,
                              bool pads_rows) {
  if (rank == 0 || rank > BroadcastTiling::kMostAxes || pads_rows) {
    Stop(isa::FaultKind::kParameter, "",
         "GetBroadcastTilingInfo: rank must be 1 to 9, and srcInnerPad false");
  }
  BroadcastTiling tiling = {rank};
  std::copy_n(dst_shape, rank, tiling.dstShape);
  std::copy_n(src_shape, rank, tiling.srcShape);
  return tiling;
}

void BroadcastAxes(Tensor dst, Tensor src, const BroadcastTiling& tiling) {
  if (OnCubeCore()) return;
  Call call("Broadcast", {});
  call.Require(tiling.rank != 0 && tiling.rank <= BroadcastTiling::kMostAxes,
               "fill the tiling with GetBroadcastTilingInfo");
  Axis axes[BroadcastTiling::kMostAxes];
  uint32_t dst_count = 1;
  uint32_t src_count = 1;
  for (uint32_t i = tiling.rank; i-- > 0;) {
    const bool repeats = tiling.srcShape[i] == 1;
    call.Require(repeats || tiling.srcShape[i] == tiling.dstShape[i],
                 "each axis of the source must be 1, or that of the result");
    axes[i] = {tiling.dstShape[i], repeats ? 0 : src_count};
    dst_count *= tiling.dstShape[i];
    src_count *= tiling.srcShape[i];
  }
  const View to = View::Of(AsMoved(dst), 1, dst_count);
  const View from = View::Of(AsMoved(src), 1, src_count);
  if (src_count == dst_count) return ConvertStep(to, from);
  call.CheckOverlap(to, from, src_count == 1 ? InPlace::kForbiddenButWorks : InPlace::kBreaks);
  Rearrange(call, to, call.Apart(from, to), {axes, tiling.rank});
}

}  // namespace aicsim::ascendc::vector
