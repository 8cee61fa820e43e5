// Normalisation over the batch, and over groups of channels.
#pragma once

#include "kernels/api/highlevel/temporary.h"
#include "kernels/api/highlevel/tiling_data.h"

namespace aicsim::ascendc::vector {

struct ChannelNorm {
  Tensor dst;
  Tensor mean;
  Tensor variance;
  Tensor src;
  Tensor gamma;
  Tensor beta;
  float epsilon;
};

void NormalizeBatch(const ChannelNorm&, const BatchNormTiling&, const Temporary&, bool basic_block);
void NormalizeGroups(const ChannelNorm&, const GroupNormTiling&, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

// The weights have one value for each member of the batch, as in the manual.
template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamm, const LocalTensor<T>& beta,
               aiv::SharedSpace sharedTmpBuffer, PrimT<T> epsilon, const BatchNormTiling& tiling) {
  aiv::NormalizeBatch(
      {output, outputMean, outputVariance, inputX, gamm, beta, static_cast<float>(epsilon)}, tiling,
      {sharedTmpBuffer}, isBasicBlock);
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false>
void BatchNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamm, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const BatchNormTiling& tiling) {
  BatchNorm<T, isReuseSource, isBasicBlock>(output, outputMean, outputVariance, inputX, gamm, beta,
                                            aiv::SharedSpace(), epsilon, tiling);
}

template <class T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               aiv::SharedSpace sharedTmpBuffer, PrimT<T> epsilon, const GroupNormTiling& tiling) {
  aiv::NormalizeGroups(
      {output, outputMean, outputVariance, inputX, gamma, beta, static_cast<float>(epsilon)},
      tiling, {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false>
void GroupNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const GroupNormTiling& tiling) {
  GroupNorm<T, isReuseSource>(output, outputMean, outputVariance, inputX, gamma, beta,
                              aiv::SharedSpace(), epsilon, tiling);
}

}  // namespace AscendC
