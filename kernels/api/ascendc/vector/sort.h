// Sorting, from the highest score down. A sorted entry is a score and an index, in 8 bytes.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

void SortGroups(Tensor dst, Tensor scores, Tensor indices, int32_t groups);
void SortAll(Tensor dst, Tensor scores, Tensor indices, Tensor work, int32_t groups);
void Merge(Tensor dst, const Tensor (&lists)[4], const AscendC::MrgSort4Info&);
void ReadMergedCounts(uint16_t (&counts)[4]);
void SplitEntries(Tensor scores, Tensor indices, Tensor entries, int32_t groups);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second,
                 const LocalTensor<T>& third, const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1;
  LocalTensor<T> src2;
  LocalTensor<T> src3;
  LocalTensor<T> src4;
};

template <class T>
void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
            const LocalTensor<uint32_t>& src1, int32_t repeatTime) {
  aiv::SortGroups(dst, src0, src1, repeatTime);
}

template <class T>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src, const MrgSort4Info& params) {
  aiv::Merge(dst, {src.src1, src.src2, src.src3, src.src4}, params);
}

inline void GetMrgSortResult(uint16_t& mrgSortList1, uint16_t& mrgSortList2, uint16_t& mrgSortList3,
                             uint16_t& mrgSortList4) {
  uint16_t counts[4] = {};
  aiv::ReadMergedCounts(counts);
  mrgSortList1 = counts[0];
  mrgSortList2 = counts[1];
  mrgSortList3 = counts[2];
  mrgSortList4 = counts[3];
}

template <class T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList,
             const uint16_t elementCountList[4], uint32_t sortedNum[4], uint16_t validBit,
             int32_t repeatTime) {
  MrgSort(dst, sortList, {elementCountList, isExhaustedSuspension, validBit, repeatTime});
  if constexpr (isExhaustedSuspension) {
    uint16_t counts[4] = {};
    aiv::ReadMergedCounts(counts);
    for (int i = 0; i < 4; ++i) sortedNum[i] = counts[i];
  }
}

// These architectures sort the scores as they lie.
template <class T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& /*tmp*/,
            int32_t /*repeatTime*/) {
  concat = src;
}

template <class T, bool isFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat,
          const LocalTensor<uint32_t>& index, const LocalTensor<T>& tmp, int32_t repeatTime) {
  if constexpr (isFullSort) {
    aiv::SortAll(dst, concat, index, tmp, repeatTime);
  } else {
    aiv::SortGroups(dst, concat, index, repeatTime);
  }
}

template <class T>
void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex,
             const LocalTensor<T>& sorted, int32_t repeatTime) {
  aiv::SplitEntries(dstValue, dstIndex, sorted, repeatTime);
}

// The elements of type T that so many entries take.
template <class T>
constexpr uint32_t GetSortLen(uint32_t elemCount) {
  return elemCount * (8 / sizeof(PrimT<T>));
}
template <class T>
constexpr uint32_t GetSortOffset(uint32_t elemOffset) {
  return GetSortLen<T>(elemOffset);
}

}  // namespace AscendC
