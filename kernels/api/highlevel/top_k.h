// The largest or smallest values of each row, with their indices.
#pragma once

#include "kernels/api/highlevel/temporary.h"
#include "kernels/api/highlevel/tiling_data.h"

namespace AscendC {

struct TopKInfo {
  int32_t outter = 1;
  int32_t inner = 0;  // `n`, padded to a multiple of 32.
  int32_t n = 0;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

struct TopJob {
  Tensor values;
  Tensor indices;
  Tensor src;
  Tensor src_indices;  // May be missing, as may the next.
  Tensor finished;
  int32_t k;
  AscendC::TopKInfo shape;
  bool largest;
  bool small;
  const TopkTiling& tiling;
};

void FindTop(const TopJob&, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode topkMode = TopKMode::TOPK_NORMAL>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& srcIndex,
          const LocalTensor<bool>& finish, const LocalTensor<uint8_t>& sharedTmpBuffer, int32_t k,
          const TopkTiling& tiling, const TopKInfo& topKInfo, bool isLargest = true) {
  aiv::FindTop({dstValue, dstIndex, src, aiv::Unless(!isInitIndex, srcIndex),
                aiv::Unless(!isHasfinish, finish), k, topKInfo, isLargest,
                topkMode == TopKMode::TOPK_NSMALL, tiling},
               {sharedTmpBuffer, isReuseSrc});
}
template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false,
          TopKMode topkMode = TopKMode::TOPK_NORMAL>
void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex,
          const LocalTensor<T>& src, const LocalTensor<int32_t>& srcIndex,
          const LocalTensor<bool>& finish, int32_t k, const TopkTiling& tiling,
          const TopKInfo& topKInfo, bool isLargest = true) {
  aiv::FindTop({dstValue, dstIndex, src, aiv::Unless(!isInitIndex, srcIndex),
                aiv::Unless(!isHasfinish, finish), k, topKInfo, isLargest,
                topkMode == TopKMode::TOPK_NSMALL, tiling},
               {{}, isReuseSrc});
}

}  // namespace AscendC
