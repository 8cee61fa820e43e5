// Welford's running mean and variance, kept for each column and combined at the end.
#pragma once

#include "kernels/api/highlevel/temporary.h"

namespace AscendC {

struct WelfordUpdateConfig {
  bool isInplace = false;  // The columns past abComputeLength are carried over.
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG;

struct WelfordUpdateParam {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t abComputeLength;
  float nRec;
};

struct WelfordFinalizePara {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t headCount;
  uint32_t headCountLength;
  uint32_t tailCount;
  uint32_t tailCountLength;
  float abRec;
  float rRec;
  float rRecWithCorrection = 0;
};

struct WelfordFinalizeConfig {
  bool isCorrection = false;  // The variance is scaled by rRecWithCorrection.
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG;

}  // namespace AscendC

namespace aicsim::ascendc::vector {

// Until they are combined, `variance` holds sums of squared deviations.
struct Moments {
  Tensor mean;
  Tensor variance;
};

void UpdateMoments(const Moments& to, const Moments& from, Tensor x,
                   const AscendC::WelfordUpdateParam&, bool carries_rest, const Temporary&);
// `counts` may be missing.
void CombineMoments(const Moments& to, const Moments& from, Tensor counts,
                    const AscendC::WelfordFinalizePara&, bool corrects, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, class U, bool isReuseSource = false,
          const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& outputMean, const LocalTensor<U>& outputVariance,
                   const LocalTensor<U>& inputMean, const LocalTensor<U>& inputVariance,
                   const LocalTensor<T>& inputX, aiv::SharedSpace sharedTmpBuffer,
                   const WelfordUpdateParam& para) {
  aiv::UpdateMoments({outputMean, outputVariance}, {inputMean, inputVariance}, inputX, para,
                     config.isInplace, {sharedTmpBuffer, isReuseSource});
}
template <class T, class U, bool isReuseSource = false,
          const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& outputMean, const LocalTensor<U>& outputVariance,
                   const LocalTensor<U>& inputMean, const LocalTensor<U>& inputVariance,
                   const LocalTensor<T>& inputX, const WelfordUpdateParam& para) {
  WelfordUpdate<T, U, isReuseSource, config>(outputMean, outputVariance, inputMean, inputVariance,
                                             inputX, aiv::SharedSpace(), para);
}

template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<int32_t>& counts,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordFinalizePara& para) {
  aiv::CombineMoments({outputMean, outputVariance}, {inputMean, inputVariance}, counts, para,
                      config.isCorrection, {sharedTmpBuffer});
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<int32_t>& counts, const WelfordFinalizePara& para) {
  aiv::CombineMoments({outputMean, outputVariance}, {inputMean, inputVariance}, counts, para,
                      config.isCorrection, {});
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, const WelfordFinalizePara& para) {
  aiv::CombineMoments({outputMean, outputVariance}, {inputMean, inputVariance}, {}, para,
                      config.isCorrection, {sharedTmpBuffer});
}
template <bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& outputMean, const LocalTensor<float>& outputVariance,
                     const LocalTensor<float>& inputMean, const LocalTensor<float>& inputVariance,
                     const WelfordFinalizePara& para) {
  aiv::CombineMoments({outputMean, outputVariance}, {inputMean, inputVariance}, {}, para,
                      config.isCorrection, {});
}

}  // namespace AscendC
