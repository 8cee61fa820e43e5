// Sums, maxima and minima.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

using isa::vector::Group;

void ReduceGroups(const char* name, AscendC::ReduceType, Group, Tensor dst, Tensor src, const Walk&,
                  AscendC::ReduceOrder = AscendC::ReduceOrder::ORDER_ONLY_VALUE);
void ReduceAll(AscendC::ReduceType, Tensor dst, Tensor src, Tensor work, const Walk&,
               bool with_index);
void ReadAccumulator(void* sum, size_t bytes);
void ReadExtreme(void* value, void* index, size_t bytes);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReducePairElem(const LocalTensor<T>& dst, const LocalTensor<U>& src, aiv::Mask mask,
                    int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride) {
  static_assert(reduceType == ReduceType::SUM, "ReducePairElem only sums");
  aiv::ReduceGroups("ReducePairElem", reduceType, aiv::Group::kPair, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReduceDataBlock(const LocalTensor<T>& dst, const LocalTensor<U>& src, aiv::Mask mask,
                     int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                     int32_t srcRepStride) {
  aiv::ReduceGroups("ReduceDataBlock", reduceType, aiv::Group::kBlock, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <ReduceType reduceType, class T, class U, bool isSetMask = true>
void ReduceRepeat(const LocalTensor<T>& dst, const LocalTensor<U>& src, aiv::Mask mask,
                  int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                  int32_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  aiv::ReduceGroups("ReduceRepeat", reduceType, aiv::Group::kRepeat, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride}, order);
}

// The older names. Mind the order of mask and repeatTime.

template <class T, bool isSetMask = true>
void PairReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                   aiv::Mask mask, int32_t dstRepStride, int32_t srcBlkStride,
                   int32_t srcRepStride) {
  aiv::ReduceGroups("PairReduceSum", ReduceType::SUM, aiv::Group::kPair, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                    aiv::Mask mask, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride) {
  aiv::ReduceGroups("BlockReduceSum", ReduceType::SUM, aiv::Group::kBlock, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                    aiv::Mask mask, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride) {
  aiv::ReduceGroups("BlockReduceMax", ReduceType::MAX, aiv::Group::kBlock, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void BlockReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                    aiv::Mask mask, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride) {
  aiv::ReduceGroups("BlockReduceMin", ReduceType::MIN, aiv::Group::kBlock, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void WholeReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
                    int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride) {
  aiv::ReduceGroups("WholeReduceSum", ReduceType::SUM, aiv::Group::kRepeat, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

template <class T, bool isSetMask = true>
void WholeReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
                    int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  aiv::ReduceGroups("WholeReduceMax", ReduceType::MAX, aiv::Group::kRepeat, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride}, order);
}

template <class T, bool isSetMask = true>
void WholeReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::Mask mask,
                    int32_t repeatTime, int32_t dstRepStride, int32_t srcBlkStride,
                    int32_t srcRepStride, ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX) {
  aiv::ReduceGroups("WholeReduceMin", ReduceType::MIN, aiv::Group::kRepeat, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride}, order);
}

template <class T, bool isSetMask = true>
void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeatTime,
                     int32_t mask, int32_t /*dstBlkStride*/, int32_t srcBlkStride,
                     int32_t dstRepStride, int32_t srcRepStride) {
  aiv::ReduceGroups("RepeatReduceSum", ReduceType::SUM, aiv::Group::kRepeat, dst, src,
                    {mask, isSetMask, repeatTime, dstRepStride, srcBlkStride, srcRepStride});
}

// These reduce a whole tensor. The scalar unit waits for the result, and stores it.

template <class T, bool isSetMask = true>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, int32_t count) {
  aiv::ReduceAll(ReduceType::SUM, dst, src, sharedTmpBuffer, {count, isSetMask}, false);
}
template <class T>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, aiv::Mask mask, int32_t repeatTime,
               int32_t srcRepStride) {
  aiv::ReduceAll(ReduceType::SUM, dst, src, sharedTmpBuffer,
                 {mask, true, repeatTime, 1, 1, srcRepStride}, false);
}

template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, int32_t count, bool calIndex = false) {
  aiv::ReduceAll(ReduceType::MAX, dst, src, sharedTmpBuffer, {count}, calIndex);
}
template <class T>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, aiv::Mask mask, int32_t repeatTime,
               int32_t srcRepStride, bool calIndex = false) {
  aiv::ReduceAll(ReduceType::MAX, dst, src, sharedTmpBuffer,
                 {mask, true, repeatTime, 1, 1, srcRepStride}, calIndex);
}

template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, int32_t count, bool calIndex = false) {
  aiv::ReduceAll(ReduceType::MIN, dst, src, sharedTmpBuffer, {count}, calIndex);
}
template <class T>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<T>& sharedTmpBuffer, aiv::Mask mask, int32_t repeatTime,
               int32_t srcRepStride, bool calIndex = false) {
  aiv::ReduceAll(ReduceType::MIN, dst, src, sharedTmpBuffer,
                 {mask, true, repeatTime, 1, 1, srcRepStride}, calIndex);
}

template <class T>
T GetReduceRepeatSumSpr() {
  T sum{};
  aiv::ReadAccumulator(&sum, sizeof(T));
  return sum;
}
// Without a type it gives the register's bits.
template <class T = int64_t>
T GetAccVal() {
  if constexpr (std::is_same_v<T, int64_t>) return GetReduceRepeatSumSpr<uint32_t>();
  return GetReduceRepeatSumSpr<T>();
}

// The index's bits are those of an integer.
template <class T>
void GetReduceRepeatMaxMinSpr(T& maxMinValue, T& maxMinIndex) {
  aiv::ReadExtreme(&maxMinValue, &maxMinIndex, sizeof(T));
}
template <class T>
void GetReduceMaxMinCount(T& maxMinValue, T& maxMinIndex) {
  GetReduceRepeatMaxMinSpr(maxMinValue, maxMinIndex);
}

}  // namespace AscendC
