// Quantising to 8 bits, and back.
#pragma once

#include "kernels/api/ascendc/config_value.h"
#include "kernels/api/highlevel/temporary.h"

namespace AscendC {

struct AscendQuantConfig {
  uint32_t calcCount = 0;
  uint32_t offsetCount = 0;
  uint32_t scaleCount = 0;
  uint32_t workLocalSize = 0;
  // For the forms of 3510 that take a policy.
  bool hasOffset = false;
  int32_t kDim = 1;
  RoundMode roundMode = RoundMode::CAST_RINT;

  constexpr AscendQuantConfig() = default;
  constexpr AscendQuantConfig(uint32_t elements, uint32_t offsets, uint32_t scales, uint32_t bytes,
                              bool adds = false, int32_t axis = 1,
                              RoundMode mode = RoundMode::CAST_RINT)
      : calcCount(elements),
        offsetCount(offsets),
        scaleCount(scales),
        workLocalSize(bytes),
        hasOffset(adds),
        kDim(axis),
        roundMode(mode) {}
  constexpr AscendQuantConfig(bool adds, int32_t axis = 1, RoundMode mode = RoundMode::CAST_RINT)
      : hasOffset(adds), kDim(axis), roundMode(mode) {}
};
inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG;

enum class DeQuantMode : uint8_t { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace aicsim::ascendc::vector {

// A scale or an offset: one for each channel, or one for all.
struct Factor {
  Tensor tensor;
  const AscendC::ShapeInfo* shape = nullptr;
  float scalar = 0;

  template <class T>
    requires(sizeof(T) > 1 || NarrowFloat<T>)
  Factor(const AscendC::LocalTensor<T>& channels) : tensor(channels), shape(&channels.shapeInfo_) {}
  template <class T>
    requires std::is_constructible_v<float, T>
  Factor(T value) : scalar(static_cast<float>(value)) {}
};

// What a call of AscendQuant is to cover. The last two count only where there is such a tensor.
struct QuantCounts {
  uint32_t elements;
  uint32_t scales = 0;
  uint32_t offsets = 0;
};

void Quantize(Tensor dst, Tensor src, const Factor& scale, const Factor& offset, QuantCounts,
              const AscendC::AscendQuantConfig&, const Temporary&);
void Dequantize(Tensor dst, Tensor src, const Factor& scale, AscendC::DequantParams,
                bool splits_single_row, const Temporary&);
void AntiQuantize(Tensor dst, Tensor src, const Factor& offset, const Factor& scale, uint32_t k,
                  bool transposed, const AscendC::AntiQuantShapeInfo&, const Temporary&);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, float scale, float offset,
                 uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount}, aicsim::ValueOf(config), {sharedTmpBuffer});
}
template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, float scale,
                 float offset, uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount}, aicsim::ValueOf(config), {});
}

template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, float scale, float offset) {
  aiv::Quantize(dst, src, scale, offset, {src.GetSize()}, aicsim::ValueOf(config),
                {sharedTmpBuffer});
}
template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src, float scale,
                 float offset) {
  aiv::Quantize(dst, src, scale, offset, {src.GetSize()}, aicsim::ValueOf(config), {});
}

template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<T>& scale,
                 aiv::Factor offset) {
  aiv::Quantize(dst, src, scale, offset, {src.GetSize(), scale.GetSize(), scale.GetSize()},
                aicsim::ValueOf(config), {sharedTmpBuffer});
}
template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<T>& scale, aiv::Factor offset) {
  aiv::Quantize(dst, src, scale, offset, {src.GetSize(), scale.GetSize(), scale.GetSize()},
                aicsim::ValueOf(config), {});
}

template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<T>& scale,
                 PrimT<T> offset, uint32_t scaleCount, uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount, scaleCount}, aicsim::ValueOf(config),
                {sharedTmpBuffer});
}
template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<T>& scale, PrimT<T> offset, uint32_t scaleCount,
                 uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount, scaleCount}, aicsim::ValueOf(config), {});
}

template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& sharedTmpBuffer, const LocalTensor<T>& scale,
                 const LocalTensor<T>& offset, uint32_t scaleCount, uint32_t offsetCount,
                 uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount, scaleCount, offsetCount},
                aicsim::ValueOf(config), {sharedTmpBuffer});
}
template <class T, bool isReuseSource = false,
          const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>
void AscendQuant(const LocalTensor<int8_t>& dst, const LocalTensor<T>& src,
                 const LocalTensor<T>& scale, const LocalTensor<T>& offset, uint32_t scaleCount,
                 uint32_t offsetCount, uint32_t calCount) {
  aiv::Quantize(dst, src, scale, offset, {calCount, scaleCount, offsetCount},
                aicsim::ValueOf(config), {});
}

template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale, const LocalTensor<uint8_t>& sharedTmpBuffer,
                   DequantParams params) {
  aiv::Dequantize(dst, src, deqScale, params, mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW,
                  {sharedTmpBuffer});
}
template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale, DequantParams params) {
  aiv::Dequantize(dst, src, deqScale, params, mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {});
}

template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, scaleT deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer, DequantParams params) {
  aiv::Dequantize(dst, src, deqScale, params, mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW,
                  {sharedTmpBuffer});
}
template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src, scaleT deqScale,
                   DequantParams params) {
  aiv::Dequantize(dst, src, deqScale, params, mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {});
}

template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale, const LocalTensor<uint8_t>& sharedTmpBuffer,
                   uint32_t calCount) {
  aiv::Dequantize(dst, src, deqScale, {1, src.GetSize(), calCount},
                  mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {sharedTmpBuffer});
}
template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale, uint32_t calCount) {
  aiv::Dequantize(dst, src, deqScale, {1, src.GetSize(), calCount},
                  mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {});
}

template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale,
                   const LocalTensor<uint8_t>& sharedTmpBuffer) {
  aiv::Dequantize(dst, src, deqScale, {1, src.GetSize(), deqScale.GetSize()},
                  mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {sharedTmpBuffer});
}
template <class dstT, class scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>
void AscendDequant(const LocalTensor<dstT>& dst, const LocalTensor<int32_t>& src,
                   const LocalTensor<scaleT>& deqScale) {
  aiv::Dequantize(dst, src, deqScale, {1, src.GetSize(), deqScale.GetSize()},
                  mode == DeQuantMode::DEQUANT_WITH_SINGLE_ROW, {});
}

template <class InputDataType, class OutputDataType, bool isTranspose>
void AscendAntiQuant(const LocalTensor<OutputDataType>& dst, const LocalTensor<InputDataType>& src,
                     aiv::Factor offset, aiv::Factor scale,
                     const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k,
                     const AntiQuantShapeInfo& shapeInfo = {}) {
  aiv::AntiQuantize(dst, src, offset, scale, k, isTranspose, shapeInfo, {sharedTmpBuffer});
}
template <class InputDataType, class OutputDataType, bool isTranspose>
void AscendAntiQuant(const LocalTensor<OutputDataType>& dst, const LocalTensor<InputDataType>& src,
                     aiv::Factor offset, aiv::Factor scale, uint32_t k,
                     const AntiQuantShapeInfo& shapeInfo = {}) {
  aiv::AntiQuantize(dst, src, offset, scale, k, isTranspose, shapeInfo, {});
}

template <class InputDataType, class OutputDataType, bool isTranspose>
void AscendAntiQuant(const LocalTensor<OutputDataType>& dst, const LocalTensor<InputDataType>& src,
                     aiv::Factor scale, const LocalTensor<uint8_t>& sharedTmpBuffer, uint32_t k,
                     const AntiQuantShapeInfo& shapeInfo = {}) {
  aiv::AntiQuantize(dst, src, 0.0f, scale, k, isTranspose, shapeInfo, {sharedTmpBuffer});
}

}  // namespace AscendC
