// DataCopyPad: blocks of any length between GM and UB, or on their way to L1.
#pragma once

#include "kernels/api/ascendc/transfer/any_tensor.h"
#include "kernels/api/ascendc/transfer/params.h"

namespace aicsim::ascendc {

// DataCopyParams or DataCopyExtParams, at the widths of any architecture.
struct PaddedBlocks {
  template <class Params>
  PaddedBlocks(const Params& params)
      : count(params.blockCount),
        bytes(params.blockLen),
        src_gap(params.srcStride),
        dst_gap(params.dstStride) {}

  uint32_t count;
  uint32_t bytes;
  int64_t src_gap;
  int64_t dst_gap;
};

namespace transfer {

void CopyPadded(const AnyTensor& dst, const AnyTensor& src, const PaddedBlocks& blocks,
                AscendC::PaddingMode mode, const AscendC::DataCopyPadParams& padding = {});
void CopyPaddedToL1(const AnyTensor& dst, const AnyTensor& src, const PaddedBlocks& blocks,
                    const AscendC::Nd2NzParams& params);

}  // namespace transfer
}  // namespace aicsim::ascendc

namespace AscendC {

template <class T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                 const DataCopyParams& params, const DataCopyPadParams& padParams) {
  aicsim::ascendc::transfer::CopyPadded(dst, src, params, mode, padParams);
}
template <class T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                 const DataCopyExtParams& params, const DataCopyPadExtParams<PrimT<T>>& padParams) {
  aicsim::ascendc::transfer::CopyPadded(
      dst, src, params, mode,
      {padParams.isPad, padParams.leftPadding, padParams.rightPadding,
       aicsim::ascendc::BitPatternOf(padParams.paddingValue)});
}

template <class T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                 const DataCopyParams& params) {
  aicsim::ascendc::transfer::CopyPadded(dst, src, params, mode);
}
template <class T, PaddingMode mode = PaddingMode::Normal>
void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                 const DataCopyExtParams& params) {
  aicsim::ascendc::transfer::CopyPadded(dst, src, params, mode);
}

template <class T, class Params = DataCopyExtParams>
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& dataCopyParams,
                 const Nd2NzParams& nd2nzParams) {
  aicsim::ascendc::transfer::CopyPaddedToL1(dst, src, dataCopyParams, nd2nzParams);
}

}  // namespace AscendC
