#include "kernels/api/ascendc/vector/fill.h"

#include "isa/vector/gather.h"
#include "kernels/api/ascendc/vector/control.h"
#include "kernels/api/ascendc/vector/issue.h"

namespace aicsim::ascendc::vector {

using isa::vector::kRepeatBlocks;
using isa::vector::LanesOf;

namespace {

// The vendor's CreateVecIndex sets the first block from the scalar unit. Masked Adds then fill the
// other blocks of a repeat, and the other repeats. Returns the lanes of the last, or 0 for none.
int64_t LanesOfLastAdds(int64_t elements, uint32_t lanes) {
  const uint32_t per_block = lanes / kRepeatBlocks;
  if (elements <= per_block) return 0;
  const uint32_t step = elements <= lanes ? per_block : lanes;
  return (elements - 1) % step + 1;
}

}  // namespace

void FillIndices(Tensor dst, const Source& first, const Walk& walk) {
  if (OnCubeCore()) return;
  const isa::vector::Repeats before = CurrentMask();
  const int64_t last_lanes = LanesOfLastAdds(walk.mask.leading, LanesOf(dst.type));
  if (last_lanes != 0) RequireNormalMask("CreateVecIndex");
  MaskScope mask("CreateVecIndex", walk, dst.type);
  if (walk.repeats == 1)
    mask.Leave(last_lanes != 0 ? isa::vector::Repeats::Leading(last_lanes, 1) : before);
  core::Issue(isa::vector::CreateIndex{dst.type, SampleSaturation(), first.bits, mask.repeats(),
                                       StreamOf(dst, walk, walk.dst, LanesOf(dst.type))});
  // The vendor's version is a chain of Adds, each followed by a barrier.
  core::Barrier(isa::Pipe::kVector);
}

void FillBlocks(Tensor dst, Tensor src, RepeatTime times, const AscendC::BrcbRepeatParams& params) {
  if (OnCubeCore()) return;
  if (Unit().shared_masks) AscendC::ResetMask();
  core::Issue(
      isa::vector::Brcb{dst.type, times.Take("repeatTime"),
                        isa::vector::Stream::Strided(At(dst), Bits(dst.type), params.dstBlkStride,
                                                     params.dstRepStride),
                        At(src)});
}

void CopyLanes(Tensor dst, Tensor src, const Walk& walk) {
  if (OnCubeCore()) return;
  if (walk.counted && Unit().memory_based())
    Stop(isa::FaultKind::kUnsupported, "",
         "Copy: architecture {} has no form with a count; use DataCopy",
         Index(core::Target().arch));
  dst = AsMoved(dst);
  src = AsMoved(src);
  RequireRange("Copy", "dstRepeatSize", walk.dst.repeat, 0, 4095);
  RequireRange("Copy", "srcRepeatSize", walk.src0.repeat, 0, 4095);
  const uint32_t lanes = LanesOf(dst.type);
  const isa::vector::Elementwise copy = {
      .function = Function::kCopy,
      .dst_type = dst.type,
      .src_type = dst.type,
      .repeats = MaskScope("Copy", walk, dst.type).repeats(),
      .dst = StreamOf(dst, walk, walk.dst, lanes),
      .src0 = isa::vector::Input::Of(StreamOf(src, walk, walk.src0, lanes))};
  walk.counted ? core::Issue(copy) : IssueCopy(copy);
}

}  // namespace aicsim::ascendc::vector
