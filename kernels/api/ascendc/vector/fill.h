// Filling and copying within the UB.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

// Code for 2201 may define a form that only 3510 has. This parameter needs a conversion, so that
// code's own function wins.
template <class T>
using YieldingCount = Narrowed<T>;

void FillIndices(Tensor dst, const Source& first, const Walk&);
void FillBlocks(Tensor dst, Tensor src, RepeatTime, const AscendC::BrcbRepeatParams&);
void CopyLanes(Tensor dst, Tensor src, const Walk&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
void Duplicate(const LocalTensor<T>& dst, const PrimT<T>& scalarValue, int32_t count) {
  aiv::Apply(aiv::Function::kDuplicate, dst, aiv::Scalar(scalarValue), {}, {count});
}
template <class T, bool isSetMask = true>
void Duplicate(const LocalTensor<T>& dst, const PrimT<T>& scalarValue, aiv::Mask mask,
               aiv::RepeatTime repeatTime, aicsim::ascendc::Narrowed16 dstBlockStride,
               aicsim::ascendc::Narrowed8 dstRepeatStride) {
  const aiv::Strides strides = {dstBlockStride.Take("dstBlockStride"),
                                dstRepeatStride.Take("dstRepeatStride")};
  aiv::Apply(aiv::Function::kDuplicate, dst, aiv::Scalar(scalarValue), {},
             {mask, isSetMask, repeatTime, strides});
}
// Only on 3510.
template <class T>
void Duplicate(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               aiv::YieldingCount<int32_t> count) {
  aiv::Apply(aiv::Function::kDuplicate, dst, {src, aiv::Source::Kind::kFirstElement}, {},
             {count.Take("count")});
}

template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const PrimT<T>& firstValue, uint32_t count) {
  aiv::FillIndices(dst, aiv::Scalar(firstValue), {count});
}
template <class T>
void CreateVecIndex(const LocalTensor<T>& dst, const PrimT<T>& firstValue, aiv::Mask mask,
                    aiv::RepeatTime repeatTime, aicsim::ascendc::Narrowed16 dstBlkStride,
                    aicsim::ascendc::Narrowed8 dstRepStride) {
  const aiv::Strides strides = {dstBlkStride.Take("dstBlkStride"),
                                dstRepStride.Take("dstRepStride")};
  aiv::FillIndices(dst, aiv::Scalar(firstValue), {mask, true, repeatTime, strides});
}

template <class T>
void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::RepeatTime repeatTime,
          const BrcbRepeatParams& repeatParams) {
  aiv::FillBlocks(dst, src, repeatTime, repeatParams);
}

template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
          aiv::RepeatTime repeatTime, const CopyRepeatParams& repeatParams) {
  aiv::CopyLanes(dst, src,
                 {mask,
                  isSetMask,
                  repeatTime,
                  {repeatParams.dstStride, repeatParams.dstRepeatSize},
                  {repeatParams.srcStride, repeatParams.srcRepeatSize}});
}
// Only on 3510.
template <class T, bool isSetMask = true>
void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src,
          aiv::YieldingCount<uint32_t> count) {
  aiv::CopyLanes(dst, src, {count.Take("count")});
}

}  // namespace AscendC
