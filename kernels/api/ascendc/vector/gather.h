// Picking elements by offsets or by bits.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

void GatherElements(Tensor dst, Tensor src, Tensor offsets, uint32_t base, const Walk&);
void ScatterElements(Tensor dst, Tensor src, Tensor offsets, uint32_t base, const Walk&);
void GatherBlocks(Tensor dst, Tensor src, Tensor offsets, RepeatTime,
                  const AscendC::GatherRepeatParams&);
// Without `pattern`, it takes the fixed one. Returns how many elements it kept.
uint64_t GatherByBits(Tensor dst, Tensor src, Tensor pattern, uint8_t fixed_pattern, bool counted,
                      uint32_t count, const AscendC::GatherMaskParams&);

// What the last of those kept.
uint64_t ReadKeptCount();

struct Interpolation {
  Mask mask;
  uint8_t horizontal_repeats;
  bool weight_per_block;
  uint16_t dst_block_stride;
  uint16_t vertical_offset;
  uint8_t vertical_repeats;
};
void Interpolate(Tensor dst, Tensor values, Tensor offsets, Tensor weights, Tensor work,
                 const Interpolation&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,
            const LocalTensor<uint32_t>& srcOffset, uint32_t srcBaseOffset, uint32_t count) {
  aiv::GatherElements(dst, src, srcOffset, srcBaseOffset, {count});
}
template <class T>
void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,
            const LocalTensor<uint32_t>& srcOffset, uint32_t srcBaseOffset, aiv::Mask mask,
            aiv::RepeatTime repeatTime, uint16_t dstRepStride) {
  aiv::GatherElements(dst, src, srcOffset, srcBaseOffset,
                      {mask, true, repeatTime, aiv::Strides{1, dstRepStride}});
}

// Only on 3510.
template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& dstOffset, uint32_t dstBaseAddr, uint32_t count) {
  aiv::ScatterElements(dst, src, dstOffset, dstBaseAddr, {count});
}
template <class T>
void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& dstOffset, uint32_t dstBaseAddr, aiv::Mask mask,
             aiv::RepeatTime repeatTime, uint8_t srcRepStride) {
  aiv::ScatterElements(dst, src, dstOffset, dstBaseAddr,
                       {mask, true, repeatTime, aiv::Strides{}, {1, srcRepStride}});
}

template <class T>
void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint32_t>& offset, aiv::RepeatTime repeatTime,
             const GatherRepeatParams& repeatParams) {
  aiv::GatherBlocks(dst, src, offset, repeatTime, repeatParams);
}

template <class T, class U, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                const LocalTensor<U>& src1Pattern, bool reduceMode, uint32_t mask,
                const GatherMaskParams& gatherMaskParams, uint64_t& rsvdCnt) {
  rsvdCnt = aiv::GatherByBits(dst, src0, src1Pattern, 0, reduceMode, mask, gatherMaskParams);
}
template <class T, GatherMaskMode mode = defaultGatherMaskMode>
void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0, uint8_t src1Pattern,
                bool reduceMode, uint32_t mask, const GatherMaskParams& gatherMaskParams,
                uint64_t& rsvdCnt) {
  rsvdCnt = aiv::GatherByBits(dst, src0, {}, src1Pattern, reduceMode, mask, gatherMaskParams);
}

template <class T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                           const LocalTensor<uint32_t>& src0Offset, const LocalTensor<T>& src1,
                           aiv::Mask mask, uint8_t hRepeat, bool repeatMode, uint16_t dstBlkStride,
                           uint16_t vROffset, uint8_t vRepeat,
                           const LocalTensor<uint8_t>& sharedTmpBuffer) {
  static_assert(std::is_same_v<PrimT<T>, half>, "BilinearInterpolation takes only half");
  aiv::Interpolate(dst, src0, src0Offset, src1, sharedTmpBuffer,
                   {mask, hRepeat, repeatMode, dstBlkStride, vROffset, vRepeat});
}

}  // namespace AscendC
