// SoftMax over the last axis, and its kin.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/highlevel/softmax_tiling.h"
#include "kernels/api/highlevel/temporary.h"

namespace AscendC {

enum class SoftmaxMode : uint8_t { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG;

struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;
  uint32_t splitMeanCnt = 8;
  float alpha = 0.9375;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

struct SoftmaxShape {
  const AscendC::SoftMaxShapeInfo& given;
  const AscendC::ShapeInfo& of_source;
  const SoftMaxTiling& tiling;
  bool basic_block = false;
  AscendC::SoftmaxConfig config = {};
};

template <bool kIsNz, class T>
SoftmaxShape ShapeOf(const AscendC::LocalTensor<T>& src, const SoftMaxTiling& tiling,
                     const AscendC::SoftMaxShapeInfo& given, bool basic_block = false,
                     const AscendC::SoftmaxConfig& config = {}) {
  static_assert(!kIsNz, "aicsim does not support the SoftMax functions in the NZ format");
  return {given, src.shapeInfo_, tiling, basic_block, config};
}

// What SoftmaxFlash and its successors carry from one block of columns to the next.
struct OnlineStatistics {
  bool updates;
  bool in_blocks;
  Tensor sum;
  Tensor max;
  Tensor decay;  // e^(old_max - max)
  Tensor old_sum;
  Tensor old_max;
  Tensor block_max = {};
};

void Softmax(Tensor dst, Tensor sum, Tensor max, Tensor src, const Temporary&, const SoftmaxShape&,
             bool logarithm = false);
void SoftmaxFromStatistics(Tensor dst, Tensor sum, Tensor max, Tensor src, const Temporary&,
                           const SoftmaxShape&);
void SoftmaxOnline(Tensor dst, Tensor src, const OnlineStatistics&, const Temporary&,
                   const SoftmaxShape&);
// SoftmaxFlash, which also divides the result and the decay by the sum.
void SoftmaxOnlineNormalized(Tensor dst, Tensor src, const OnlineStatistics&, const Temporary&,
                             const SoftmaxShape&);
// SoftmaxFlashV3, whose scores are relative to a running mean.
void SoftmaxOnlineShifted(Tensor dst, Tensor src, const OnlineStatistics&, Tensor mean,
                          Tensor old_mean, const AscendC::SoftMaxParams&, const Temporary&,
                          const SoftmaxShape&);
void SoftmaxGradient(Tensor dst, Tensor grad, Tensor src, const Temporary&, const SoftmaxShape&,
                     bool only_sums);
bool FillRowsWithMax(Tensor result, Tensor max, uint32_t max_step, uint32_t from, const Source& to,
                     const AscendC::SoftMaxShapeInfo&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
             const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::Softmax(dst, sum, max, src, {sharedTmpBuffer},
               aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                            aicsim::ValueOf(config)));
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
             const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::Softmax(dst, sum, max, src, {},
               aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                            aicsim::ValueOf(config)));
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::Softmax(
      dst, {}, {}, src, {sharedTmpBuffer, isReuseSource},
      aiv::ShapeOf<false>(src, tiling, softmaxShapeInfo, isBasicBlock, aicsim::ValueOf(config)));
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::Softmax(
      dst, {}, {}, src, {{}, isReuseSource},
      aiv::ShapeOf<false>(src, tiling, softmaxShapeInfo, isBasicBlock, aicsim::ValueOf(config)));
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                   const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                   const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxFromStatistics(dst, sum, max, src, {sharedTmpBuffer},
                             aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo,
                                                          isBasicBlock, aicsim::ValueOf(config)));
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                   const LocalTensor<T>& src, const SoftMaxTiling& tiling,
                   const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxFromStatistics(dst, sum, max, src, {},
                             aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo,
                                                          isBasicBlock, aicsim::ValueOf(config)));
}

template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                const LogSoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::Softmax(dst, sum, max, src, {sharedTmpBuffer},
               aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo), true);
}

template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& expSum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& expMax, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, const LocalTensor<uint8_t>& sharedTmpBuffer,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxOnline(
      dst, src,
      {isUpdate, config.mode == SoftmaxMode::SOFTMAX_NORMAL, expSum, max, expMax, inExpSum, inMax},
      {sharedTmpBuffer},
      aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                   aicsim::ValueOf(config)));
}
template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<U>& expSum,
                    const LocalTensor<U>& max, const LocalTensor<T>& src,
                    const LocalTensor<T>& expMax, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxOnline(
      dst, src,
      {isUpdate, config.mode == SoftmaxMode::SOFTMAX_NORMAL, expSum, max, expMax, inExpSum, inMax},
      {},
      aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                   aicsim::ValueOf(config)));
}

template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& outReduceMax,
                    const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inExpSum, const LocalTensor<U>& inMax,
                    const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxOnline(dst, src,
                     {isUpdate, config.mode == SoftmaxMode::SOFTMAX_NORMAL, expSum, max, expMax,
                      inExpSum, inMax, outReduceMax},
                     {sharedTmpBuffer},
                     aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                                  aicsim::ValueOf(config)));
}
template <class T, bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG, class U>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& outReduceMax,
                    const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inExpSum, const LocalTensor<U>& inMax,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxOnline(dst, src,
                     {isUpdate, config.mode == SoftmaxMode::SOFTMAX_NORMAL, expSum, max, expMax,
                      inExpSum, inMax, outReduceMax},
                     {},
                     aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock,
                                                  aicsim::ValueOf(config)));
}

template <class T, bool isReuseSource = false, bool isBasicBlock = false, class U>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                  const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                  aiv::SharedSpace sharedTmpBuffer, const SoftMaxTiling& tiling,
                  bool isUpdate = false, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxOnlineNormalized(dst, src, {isUpdate, true, sum, max, expMax, inSum, inMax},
                               {sharedTmpBuffer},
                               aiv::ShapeOf<false>(src, tiling, softmaxShapeInfo, isBasicBlock));
}
template <class T, bool isReuseSource = false, bool isBasicBlock = false, class U>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<U>& sum, const LocalTensor<U>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                  const LocalTensor<U>& inSum, const LocalTensor<U>& inMax,
                  const SoftMaxTiling& tiling, bool isUpdate = false,
                  const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  SoftmaxFlash<T, isReuseSource, isBasicBlock>(dst, sum, max, src, expMax, inSum, inMax,
                                               aiv::SharedSpace(), tiling, isUpdate,
                                               softmaxShapeInfo);
}

template <class T, class U, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean,
                    const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, aiv::SharedSpace sharedTmpBuffer,
                    const SoftMaxTiling& tiling, const SoftMaxParams& params) {
  aiv::SoftmaxOnlineShifted(
      dst, src, {isUpdate, true, expSum, max, expMax, inExpSum, inMax}, mean, inMean, params,
      {sharedTmpBuffer},
      aiv::ShapeOf<isDataFormatNZ>(src, tiling,
                                   {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK}));
}
template <class T, class U, bool isUpdate = false, bool isReuseSource = false,
          bool isBasicBlock = false, bool isDataFormatNZ = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<U>& mean,
                    const LocalTensor<U>& expSum, const LocalTensor<U>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& expMax,
                    const LocalTensor<U>& inMean, const LocalTensor<U>& inExpSum,
                    const LocalTensor<U>& inMax, const SoftMaxTiling& tiling,
                    const SoftMaxParams& params) {
  SoftmaxFlashV3<T, U, isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config>(
      dst, mean, expSum, max, src, expMax, inMean, inExpSum, inMax, aiv::SharedSpace(), tiling,
      params);
}

template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, const SoftMaxTiling& tiling,
                 bool isFront = false, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxGradient(dst, grad, src, {sharedTmpBuffer},
                       aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo), isFront);
}
template <class T, bool isReuseSource = false, bool isDataFormatNZ = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const SoftMaxTiling& tiling, bool isFront = false,
                 const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxGradient(dst, grad, src, {},
                       aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo), isFront);
}

template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad,
                      const LocalTensor<T>& src, const LocalTensor<uint8_t>& sharedTmpBuffer,
                      const SoftMaxTiling& tiling, const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxGradient(dst, grad, src, {sharedTmpBuffer},
                       aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock),
                       true);
}
template <class T, bool isBasicBlock = false, bool isDataFormatNZ = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad,
                      const LocalTensor<T>& src, const SoftMaxTiling& tiling,
                      const SoftMaxShapeInfo& softmaxShapeInfo = {}) {
  aiv::SoftmaxGradient(dst, grad, src, {},
                       aiv::ShapeOf<isDataFormatNZ>(src, tiling, softmaxShapeInfo, isBasicBlock),
                       true);
}

template <class T1, class T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
bool AdjustSoftMaxRes(const LocalTensor<T1>& softMaxRes, const LocalTensor<T2>& max, uint32_t from,
                      PrimT<T1> to, const SoftMaxShapeInfo& softmaxShapeInfo) {
  static_assert(!isDataFormatNZ, "aicsim does not support AdjustSoftMaxRes in the NZ format");
  return aiv::FillRowsWithMax(softMaxRes, max, stepSizeMode, from, aiv::Scalar(to),
                              softmaxShapeInfo);
}

// The tiling as a kernel can make it.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(
    const SoftMaxShapeInfo& shapeInfo, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
    uint32_t localWorkSpaceSize, bool /*isUpdate*/ = false, bool isBasicBlock = false,
    bool /*isDataFormatNZ*/ = false, bool isFlashOutputBrc = false) {
  const uint32_t rows = shapeInfo.srcM;
  const uint32_t columns = shapeInfo.srcK;
  const bool basic = isBasicBlock && aiv::FitsBasicBlocks(rows, columns);
  const uint32_t row = aiv::FlashRowBytes(columns, dataTypeSize1, dataTypeSize2, basic);
  return aiv::CutFlash(rows, columns, localWorkSpaceSize / row, dataTypeSize1, dataTypeSize2, basic,
                       isFlashOutputBrc);
}

// The vendor's internal form, which kernels call too. It takes the space in floats.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(
    uint32_t srcM, uint32_t srcK, uint32_t dataTypeSize1, uint32_t dataTypeSize2,
    uint32_t localWorkSpaceSize, bool isUpdate = false, bool isBasicBlock = false,
    bool isDataFormatNZ = false, bool isFlashOutputBrc = false) {
  return SoftMaxFlashV2TilingFunc({srcM, srcK}, dataTypeSize1, dataTypeSize2,
                                  localWorkSpaceSize * sizeof(float), isUpdate, isBasicBlock,
                                  isDataFormatNZ, isFlashOutputBrc);
}

}  // namespace AscendC
