// Normalisation over the last axis.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/highlevel/temporary.h"
#include "kernels/api/highlevel/tiling_data.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
  bool isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM;
inline constexpr NormalizeConfig NLCFG_NOBETA = {.isNoBeta = true};
inline constexpr NormalizeConfig NLCFG_NOGAMMA = {.isNoGamma = true};
inline constexpr NormalizeConfig NLCFG_NOOPT = {.isNoBeta = true, .isNoGamma = true};

struct LayerNormPara {
  uint32_t aLength;
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};
using NormalizePara = LayerNormPara;

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

struct NormShape {
  uint32_t rows;
  uint32_t columns;
  uint32_t padded_columns;
  float reciprocal = 0;  // What a sum is multiplied by to give a mean. 0 for 1 / columns.
};

template <class Tiling>
NormShape ShapeOf(const Tiling& tiling) {
  return {tiling.bLength * tiling.sLength, tiling.originalHLength, tiling.hLength};
}

// (x - mean) / sqrt(variance + epsilon) * gamma + beta. Tensors after `src` may be missing.
struct Norm {
  const char* name;
  NormShape shape;
  float epsilon;
  Tensor dst;
  Tensor src;
  Tensor gamma = {};
  Tensor beta = {};
  Tensor mean = {};
  Tensor variance = {};
  Tensor rstd = {};
  bool takes_statistics = false;  // The mean and the variance are inputs.
  bool centres = true;
  Tensor residual = {};  // With it, x is alpha * src + residual.
  float alpha = 1;
};

struct NormGrad {
  NormShape shape;
  float epsilon;
  Tensor dx;
  Tensor normalized;
  Tensor dy;
  Tensor x;
  Tensor variance;
  Tensor mean;
  Tensor gamma;
};

// For a front end that borrows the algorithm alone.
void NormalizeRows(const Norm&, Tensor space);
// LayerNorm over B, S and H, or with a residual DeepNorm.
void NormalizeRows(Norm, const LayerNormTiling&, const Temporary&, bool basic_block = false);
void NormalizeRows(Norm, const RmsNormTiling&, const Temporary&, bool basic_block);
void NormalizeRows(const Norm&, const LayerNormSeparateTiling&, const AscendC::LayerNormConfig&,
                   const Temporary&);
void NormalizeRows(const Norm&, const AscendC::NormalizeConfig&, const Temporary&);
void NormGradient(const NormGrad&, const LayerNormGradTiling&,
                  const AscendC::LayerNormGradShapeInfo&, const Temporary&);
void NormWeightGradients(Tensor d_gamma, Tensor d_beta, Tensor normalized, Tensor dy,
                         const LayerNormGradBetaTiling&, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               aiv::SharedSpace sharedTmpBuffer, PrimT<T> epsilon, const LayerNormTiling& tiling) {
  aiv::NormalizeRows({"LayerNorm", aiv::ShapeOf(tiling), static_cast<float>(epsilon), output,
                      inputX, gamma, beta, outputMean, outputVariance},
                     tiling, {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<T>& outputMean,
               const LocalTensor<T>& outputVariance, const LocalTensor<T>& inputX,
               const LocalTensor<T>& gamma, const LocalTensor<T>& beta, PrimT<T> epsilon,
               const LayerNormTiling& tiling) {
  LayerNorm<T, isReuseSource>(output, outputMean, outputVariance, inputX, gamma, beta,
                              aiv::SharedSpace(), epsilon, tiling);
}

template <class U, class T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<float>& outputMean,
               const LocalTensor<float>& outputRstd, const LocalTensor<T>& inputX,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               aiv::SharedSpace sharedTmpBuffer, const LayerNormPara& para,
               const LayerNormSeparateTiling& tiling) {
  aiv::NormalizeRows({"LayerNorm",
                      {para.aLength, para.rLength, para.rLengthWithPadding},
                      epsilon,
                      output,
                      inputX,
                      aiv::Unless(config.isNoGamma, gamma),
                      aiv::Unless(config.isNoBeta, beta),
                      outputMean,
                      aiv::Unless(config.isOutputRstd, outputRstd),
                      aiv::Unless(!config.isOutputRstd, outputRstd)},
                     tiling, aicsim::ValueOf(config), {sharedTmpBuffer});
}
template <class U, class T, bool isReuseSource = false, const LayerNormConfig& config = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& output, const LocalTensor<float>& outputMean,
               const LocalTensor<float>& outputRstd, const LocalTensor<T>& inputX,
               const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& para, const LayerNormSeparateTiling& tiling) {
  LayerNorm<U, T, isReuseSource, config>(output, outputMean, outputRstd, inputX, gamma, beta,
                                         epsilon, aiv::SharedSpace(), para, tiling);
}

template <class U, class T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& output, const LocalTensor<float>& outputRstd,
               const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, aiv::SharedSpace sharedTmpBuffer, float epsilon,
               const NormalizePara& para) {
  aiv::NormalizeRows({"Normalize",
                      {para.aLength, para.rLength, para.rLengthWithPadding},
                      epsilon,
                      output,
                      inputX,
                      aiv::Unless(config.isNoGamma, gamma),
                      aiv::Unless(config.isNoBeta, beta),
                      inputMean,
                      inputVariance,
                      outputRstd,
                      true},
                     aicsim::ValueOf(config), {sharedTmpBuffer});
}
template <class U, class T, bool isReuseSource = false, const NormalizeConfig& config = NLCFG_NORM>
void Normalize(const LocalTensor<T>& output, const LocalTensor<float>& outputRstd,
               const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
               const LocalTensor<T>& inputX, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, float epsilon, const NormalizePara& para) {
  Normalize<U, T, isReuseSource, config>(output, outputRstd, inputMean, inputVariance, inputX,
                                         gamma, beta, aiv::SharedSpace(), epsilon, para);
}

template <class T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             aiv::SharedSpace sharedTmpBuffer, PrimT<T> epsilon, const RmsNormTiling& tiling) {
  aiv::NormalizeRows({.name = "RmsNorm",
                      .shape = aiv::ShapeOf(tiling),
                      .epsilon = static_cast<float>(epsilon),
                      .dst = dst,
                      .src = src,
                      .gamma = gamma,
                      .centres = false},
                     tiling, {sharedTmpBuffer}, isBasicBlock);
}
template <class T, bool isBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             PrimT<T> epsilon, const RmsNormTiling& tiling) {
  RmsNorm<T, isBasicBlock>(dst, src, gamma, aiv::SharedSpace(), epsilon, tiling);
}

// The vendor's version stores the variance in `rstd`, and so does this.
template <class T, bool isReuseSrc = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& rstd,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, aiv::SharedSpace sharedTmpBuffer, PrimT<T> alpha,
              PrimT<T> epsilon, const DeepNormTiling& tiling) {
  aiv::NormalizeRows({"DeepNorm",
                      aiv::ShapeOf(tiling),
                      static_cast<float>(epsilon),
                      dst,
                      src,
                      gamma,
                      beta,
                      mean,
                      rstd,
                      {},
                      false,
                      true,
                      gx,
                      static_cast<float>(alpha)},
                     tiling, {sharedTmpBuffer, isReuseSrc}, isBasicBlock);
}
template <class T, bool isReuseSrc = false, bool isBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& rstd,
              const LocalTensor<T>& src, const LocalTensor<T>& gx, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, PrimT<T> alpha, PrimT<T> epsilon,
              const DeepNormTiling& tiling) {
  DeepNorm<T, isReuseSrc, isBasicBlock>(dst, mean, rstd, src, gx, beta, gamma, aiv::SharedSpace(),
                                        alpha, epsilon, tiling);
}

template <class T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& outputPdX, const LocalTensor<T>& resForGamma,
                   const LocalTensor<T>& inputDy, const LocalTensor<T>& inputX,
                   const LocalTensor<T>& inputVariance, const LocalTensor<T>& inputMean,
                   const LocalTensor<T>& inputGamma, const LocalTensor<uint8_t>& sharedTmpBuffer,
                   PrimT<T> epsilon, const LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& shapeInfo = {}) {
  aiv::NormGradient({aiv::ShapeOf(tiling), static_cast<float>(epsilon), outputPdX, resForGamma,
                     inputDy, inputX, inputVariance, inputMean, inputGamma},
                    tiling, shapeInfo, {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false>
void LayerNormGrad(const LocalTensor<T>& outputPdX, const LocalTensor<T>& resForGamma,
                   const LocalTensor<T>& inputDy, const LocalTensor<T>& inputX,
                   const LocalTensor<T>& inputVariance, const LocalTensor<T>& inputMean,
                   const LocalTensor<T>& inputGamma, PrimT<T> epsilon,
                   const LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& shapeInfo = {}) {
  aiv::NormGradient({aiv::ShapeOf(tiling), static_cast<float>(epsilon), outputPdX, resForGamma,
                     inputDy, inputX, inputVariance, inputMean, inputGamma},
                    tiling, shapeInfo, {{}, isReuseSource});
}

template <class T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& outputPdGamma, const LocalTensor<T>& outputPdBeta,
                       const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                       const LocalTensor<uint8_t>& sharedTmpBuffer,
                       const LayerNormGradBetaTiling& tiling) {
  aiv::NormWeightGradients(outputPdGamma, outputPdBeta, resForGamma, inputDy, tiling,
                           {sharedTmpBuffer, isReuseSource});
}
template <class T, bool isReuseSource = false>
void LayerNormGradBeta(const LocalTensor<T>& outputPdGamma, const LocalTensor<T>& outputPdBeta,
                       const LocalTensor<T>& resForGamma, const LocalTensor<T>& inputDy,
                       const LayerNormGradBetaTiling& tiling) {
  aiv::NormWeightGradients(outputPdGamma, outputPdBeta, resForGamma, inputDy, tiling,
                           {{}, isReuseSource});
}

}  // namespace AscendC
