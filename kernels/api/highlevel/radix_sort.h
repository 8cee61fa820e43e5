// The forms of Sort and TopK that take a config, on 3510.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/highlevel/sort_config.h"
#include "kernels/api/highlevel/top_k.h"

namespace aicsim::ascendc::vector {

struct SortJob {
  Tensor values;
  Tensor indices;  // May be missing, as may src_indices.
  Tensor src;
  Tensor src_indices;
  uint32_t count;
};

void SortValues(const SortJob&, AscendC::SortConfig, const Temporary&);
void FindTopBy(AscendC::TopKConfig, TopJob, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, aiv::SharedSpace sharedTmpBuffer,
          uint32_t calCount) {
  aiv::SortValues({dst, {}, src, {}, calCount}, aicsim::ValueOf(config),
                  {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t calCount) {
  Sort<T, isReuseSource, config>(dst, src, aiv::SharedSpace(), calCount);
}

template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dstIndex,
          const LocalTensor<T>& src, aiv::SharedSpace sharedTmpBuffer, uint32_t calCount) {
  aiv::SortValues({dst, dstIndex, src, {}, calCount}, aicsim::ValueOf(config),
                  {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false, const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dstIndex,
          const LocalTensor<T>& src, uint32_t calCount) {
  Sort<T, isReuseSource, config>(dst, dstIndex, src, aiv::SharedSpace(), calCount);
}

template <class T, class U, bool isReuseSource = false,
          const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& dstIndex, const LocalTensor<T>& src,
          const LocalTensor<U>& srcIndex, aiv::SharedSpace sharedTmpBuffer, uint32_t calCount) {
  aiv::SortValues({dst, dstIndex, src, srcIndex, calCount}, aicsim::ValueOf(config),
                  {sharedTmpBuffer, isReuseSource});
}
template <class T, class U, bool isReuseSource = false,
          const SortConfig& config = DEFAULT_SORT_CONFIG>
void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& dstIndex, const LocalTensor<T>& src,
          const LocalTensor<U>& srcIndex, uint32_t calCount) {
  Sort<T, U, isReuseSource, config>(dst, dstIndex, src, srcIndex, aiv::SharedSpace(), calCount);
}

template <class T, bool isInitIndex, bool isHasfinish, bool isReuseSrc, TopKMode topkMode,
          const TopKConfig& config>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& srcIndex,
          const LocalTensor<bool>& finish, aiv::SharedSpace sharedTmpBuffer, int32_t k,
          const TopkTiling& tiling, const TopKInfo& topKInfo, bool isLargest = true) {
  aiv::FindTopBy(aicsim::ValueOf(config),
                 {dstValue, dstIndex, src, aiv::Unless(!isInitIndex, srcIndex),
                  aiv::Unless(!isHasfinish, finish), k, topKInfo, isLargest,
                  topkMode == TopKMode::TOPK_NSMALL, tiling},
                 {sharedTmpBuffer, isReuseSrc});
}
template <class T, bool isInitIndex, bool isHasfinish, bool isReuseSrc, TopKMode topkMode,
          const TopKConfig& config>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& srcIndex,
          const LocalTensor<bool>& finish, int32_t k, const TopkTiling& tiling,
          const TopKInfo& topKInfo, bool isLargest = true) {
  TopK<T, isInitIndex, isHasfinish, isReuseSrc, topkMode, config>(dstValue, dstIndex, src, srcIndex,
                                                                  finish, aiv::SharedSpace(), k,
                                                                  tiling, topKInfo, isLargest);
}

}  // namespace AscendC
