// Swapping rows and columns.
#pragma once

#include "kernels/api/ascendc/vector/calls.h"

namespace aicsim::ascendc::vector {

void TransposeTile(Tensor dst, Tensor src);
void TransposeAs(Tensor dst, Tensor src, Tensor work, const AscendC::TransposeParamsExt&);
// Each list holds 16 addresses from GetPhyAddr.
void TransposeBlocks(isa::ElementType, const uint64_t* dst, const uint64_t* src,
                     const AscendC::TransDataTo5HDParams&);
void TransposeListedBlocks(isa::ElementType, Tensor dst, Tensor src,
                           const AscendC::TransDataTo5HDParams&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  aiv::TransposeTile(dst, src);
}
template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer,
               const TransposeParamsExt& transposeParams) {
  aiv::TransposeAs(dst, src, sharedTmpBuffer, transposeParams);
}

template <class T>
void TransDataTo5HD(const uint64_t* dstList, const uint64_t* srcList,
                    const TransDataTo5HDParams& nchwconvParams) {
  aiv::TransposeBlocks(aicsim::ascendc::kElementType<T>, dstList, srcList, nchwconvParams);
}
template <class T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& nchwconvParams) {
  uint64_t addresses[2][NCHW_CONV_ADDR_LIST_SIZE];
  for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    addresses[0][i] = dstList[i].GetPhyAddr();
    addresses[1][i] = srcList[i].GetPhyAddr();
  }
  TransDataTo5HD<T>(addresses[0], addresses[1], nchwconvParams);
}
template <class T>
void TransDataTo5HD(const LocalTensor<uint64_t>& dst, const LocalTensor<uint64_t>& src,
                    const TransDataTo5HDParams& nchwconvParams) {
  aiv::TransposeListedBlocks(aicsim::ascendc::kElementType<T>, dst, src, nchwconvParams);
}

}  // namespace AscendC
