// Reordering the axes of a tensor, and changing its format.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/ascendc/layout.h"
#include "kernels/api/highlevel/formats.h"
#include "kernels/api/highlevel/temporary.h"
#include "kernels/api/highlevel/tiling_data.h"

namespace AscendC {

template <class T, class U>
struct TransDataParams {
  T srcLayout;
  U dstLayout;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

void Permute(Tensor dst, Tensor src, AscendC::TransposeType, const ConfusionTransposeTiling&,
             const Temporary&);
void ChangeFormat(Tensor dst, Tensor src, const AscendC::TransDataConfig&, const Volume&,
                  const Temporary&);

template <class Shape>
Volume VolumeOf(const Shape& ncdhw) {
  using AscendC::Std::get;
  return {static_cast<uint32_t>(get<0>(ncdhw)), static_cast<uint32_t>(get<1>(ncdhw)),
          static_cast<uint32_t>(get<2>(ncdhw)),
          static_cast<uint32_t>(get<3>(ncdhw) * get<4>(ncdhw))};
}

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& sharedTmpBuffer, TransposeType transposeType,
               const ConfusionTransposeTiling& tiling) {
  aiv::Permute(dst, src, transposeType, tiling, {sharedTmpBuffer});
}
template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, TransposeType transposeType,
               const ConfusionTransposeTiling& tiling) {
  aiv::Permute(dst, src, transposeType, tiling, {});
}
template <class T, class... Rest>
void ConfusionTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Rest&... rest) {
  Transpose<T>(dst, src, rest...);
}

template <const TransDataConfig& config, class T, class U, class S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               aiv::SharedSpace sharedTmpBuffer, const TransDataParams<U, S>& params) {
  if constexpr (config.srcFormat == DataFormat::NCDHW) {
    aiv::ChangeFormat(dst, src, aicsim::ValueOf(config), aiv::VolumeOf(params.srcLayout.GetShape()),
                      {sharedTmpBuffer});
  } else {
    aiv::ChangeFormat(dst, src, aicsim::ValueOf(config), aiv::VolumeOf(params.dstLayout.GetShape()),
                      {sharedTmpBuffer});
  }
}
template <const TransDataConfig& config, class T, class U, class S>
void TransData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const TransDataParams<U, S>& params) {
  TransData<config>(dst, src, aiv::SharedSpace(), params);
}

}  // namespace AscendC
