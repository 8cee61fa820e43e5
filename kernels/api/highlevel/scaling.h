// The quantisation of 3510: by tensor, channel, token or group, and with narrow floats.
#pragma once

#include "kernels/api/highlevel/quantization.h"

namespace AscendC {

enum class QuantizePolicy : uint8_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
using DequantizePolicy = QuantizePolicy;
using AntiQuantizePolicy = QuantizePolicy;
// The manual reserves all but PER_TOKEN and PER_GROUP here.
using AscendQuantPolicy = QuantizePolicy;
using AscendDeQuantPolicy = QuantizePolicy;
using AscendAntiQuantPolicy = QuantizePolicy;

struct QuantizeConfig {
  QuantizePolicy policy;
  bool hasOffset;
  RoundMode roundMode = RoundMode::CAST_RINT;
  int32_t kDim = 1;
};
struct DequantizeConfig {
  QuantizePolicy policy;
  bool hasOffset = false;
  int32_t kDim = 1;
};
using AntiQuantizeConfig = DequantizeConfig;
struct AscendDeQuantConfig {
  bool hasOffset;
  int32_t kDim = 1;
};
struct AscendAntiQuantConfig {
  bool hasOffset;
  bool isTranspose;
  int32_t kDim = 1;
};

struct QuantizeParams {
  uint32_t m;
  uint32_t n;
  uint32_t groupSize = 0;
};
using DequantizeParams = QuantizeParams;
using AntiQuantizeParams = QuantizeParams;

struct AscendQuantParam {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
  uint32_t groupSize = 0;
};
using AscendDeQuantParam = AscendQuantParam;
using AscendAntiQuantParam = AscendQuantParam;

}  // namespace AscendC

namespace aicsim::ascendc::vector {

enum class Scaling : uint8_t {
  kQuantize,
  kAscendQuant,
  kDequantize,
  kAscendDequant,
  kAntiQuantize,
  kAscendAntiQuant,
};

struct ScalingOperands {
  Tensor dst;
  Tensor src;
  Factor scale;
  Factor offset;
};

void Rescale(Scaling, const ScalingOperands&, const AscendC::QuantizeConfig&,
             const AscendC::QuantizeParams&);
// Covers the rows that make up calCount.
void Rescale(Scaling, const ScalingOperands&, const AscendC::QuantizeConfig&,
             const AscendC::AscendQuantParam&);

// The arguments of AscendQuant by tensor or by channel that follow its source.
struct QuantArguments {
  Temporary temporary;
  Factor scale;
  Factor offset;
  QuantCounts counts;

  template <class... Counts>
  QuantArguments(const Tensor& src, const AscendC::LocalTensor<uint8_t>& space, Factor scales,
                 Factor offsets, Counts... given)
      : QuantArguments(src, scales, offsets, given...) {
    temporary = {space};
  }
  QuantArguments(const Tensor& src, Factor scales, Factor offsets);
  QuantArguments(const Tensor&, Factor scales, Factor offsets, uint32_t scale_count, uint32_t count)
      : scale(scales), offset(offsets), counts{count, scale_count} {}
  QuantArguments(const Tensor&, Factor scales, Factor offsets, uint32_t scale_count,
                 uint32_t offset_count, uint32_t count)
      : scale(scales), offset(offsets), counts{count, scale_count, offset_count} {}
  QuantArguments(const Tensor&, Factor scales, Factor offsets, uint32_t count)
      : scale(scales), offset(offsets), counts{count} {}
};

}  // namespace aicsim::ascendc::vector

namespace AscendC {

// None of these touches its sharedTmpBuffer.

template <const QuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Quantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale,
              const OffsetT& offset, const QuantizeParams& params) {
  aiv::Rescale(aiv::Scaling::kQuantize, {dst, src, scale, offset}, aicsim::ValueOf(config), params);
}
template <const QuantizeConfig& config, class DstT, class SrcT, class ScaleT, class OffsetT>
void Quantize(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, aiv::SharedSpace,
              const ScaleT& scale, const OffsetT& offset, const QuantizeParams& params) {
  Quantize<config>(dst, src, scale, offset, params);
}

#define AICSIM_WIDENING(Name)                                                                   \
  template <const Name##Config& config, class DstT, class SrcT, class ScaleT, class OffsetT>    \
  void Name(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale,    \
            const OffsetT& offset, const QuantizeParams& params) {                              \
    aiv::Rescale(aiv::Scaling::k##Name, {dst, src, scale, offset},                              \
                 {config.policy, config.hasOffset, RoundMode::CAST_RINT, config.kDim}, params); \
  }                                                                                             \
  template <const Name##Config& config, class DstT, class SrcT, class ScaleT, class OffsetT>    \
  void Name(const LocalTensor<DstT>& dst, const LocalTensor<SrcT>& src, const ScaleT& scale,    \
            const OffsetT& offset, aiv::SharedSpace, const QuantizeParams& params) {            \
    Name<config>(dst, src, scale, offset, params);                                              \
  }
AICSIM_WIDENING(Dequantize)
AICSIM_WIDENING(AntiQuantize)
#undef AICSIM_WIDENING

template <class dstT, class srcT, bool isReuseSource = false, class... Rest>
void AscendQuant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src, const Rest&... rest) {
  const aiv::QuantArguments given(src, rest...);
  aiv::Quantize(dst, src, given.scale, given.offset, given.counts, {}, given.temporary);
}

template <class dstT, class srcT, class scaleT, bool isReuseSource, const AscendQuantConfig& config,
          QuantizePolicy policy>
void AscendQuant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src,
                 const LocalTensor<scaleT>& scale, aiv::Factor offset,
                 const AscendQuantParam& para) {
  aiv::Rescale(aiv::Scaling::kAscendQuant, {dst, src, scale, offset},
               {policy, config.hasOffset, config.roundMode, config.kDim}, para);
}
template <class dstT, class srcT, class scaleT, bool isReuseSource, const AscendQuantConfig& config,
          QuantizePolicy policy>
void AscendQuant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src, aiv::SharedSpace,
                 const LocalTensor<scaleT>& scale, aiv::Factor offset,
                 const AscendQuantParam& para) {
  AscendQuant<dstT, srcT, scaleT, isReuseSource, config, policy>(dst, src, scale, offset, para);
}

template <class dstT, class srcT, class scaleT, const AscendDeQuantConfig& config,
          QuantizePolicy policy>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src,
                   const LocalTensor<scaleT>& scale, const LocalTensor<scaleT>& offset,
                   const AscendDeQuantParam& para) {
  aiv::Rescale(aiv::Scaling::kAscendDequant, {dst, src, scale, offset},
               {policy, config.hasOffset, RoundMode::CAST_RINT, config.kDim}, para);
}
template <class dstT, class srcT, class scaleT, const AscendDeQuantConfig& config,
          QuantizePolicy policy>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src,
                   const LocalTensor<scaleT>& scale, const LocalTensor<scaleT>& offset,
                   aiv::SharedSpace, const AscendDeQuantParam& para) {
  AscendDequant<dstT, srcT, scaleT, config, policy>(dst, src, scale, offset, para);
}

template <class dstT, class srcT, class scaleT, const AscendAntiQuantConfig& config,
          QuantizePolicy policy>
void AscendAntiQuant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src,
                     const LocalTensor<scaleT>& scale, const LocalTensor<scaleT>& offset,
                     const AscendAntiQuantParam& para) {
  constexpr int32_t kAxis = config.isTranspose ? 1 - config.kDim : config.kDim;
  aiv::Rescale(aiv::Scaling::kAscendAntiQuant, {dst, src, scale, offset},
               {policy, config.hasOffset, RoundMode::CAST_RINT, kAxis}, para);
}
template <class dstT, class srcT, class scaleT, const AscendAntiQuantConfig& config,
          QuantizePolicy policy>
void AscendAntiQuant(const LocalTensor<dstT>& dst, const LocalTensor<srcT>& src,
                     const LocalTensor<scaleT>& scale, const LocalTensor<scaleT>& offset,
                     aiv::SharedSpace, const AscendAntiQuantParam& para) {
  AscendAntiQuant<dstT, srcT, scaleT, config, policy>(dst, src, scale, offset, para);
}

// The form with sharedTmpBuffer is that of 2201.
template <class InputDataType, class OutputDataType, bool isTranspose>
void AscendAntiQuant(const LocalTensor<OutputDataType>& dst, const LocalTensor<InputDataType>& src,
                     aiv::Factor scale, uint32_t k, const AntiQuantShapeInfo& shapeInfo = {}) {
  aiv::AntiQuantize(dst, src, 0.0f, scale, k, isTranspose, shapeInfo, {});
}

}  // namespace AscendC
