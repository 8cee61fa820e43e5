// The host's temporary-size queries for elementwise functions.
#pragma once

#include "kernels/api/highlevel/host_shapes.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::ascendc::vector {

inline ScratchSize MathSizes(Math math, const ge::Shape& shape, uint32_t size,
                             bool reuses = false) {
  return MathScratch(HostUnit(), math, ElementsOf(shape), size, reuses);
}

// How many tensors' worth of space it takes, and how many bytes more.
inline ScratchSize MathFactors(Math math, uint32_t size) { return {MathCopies(math, size, false)}; }

}  // namespace aicsim::ascendc::vector

namespace AscendC {

namespace aiv = aicsim::ascendc::vector;

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

inline void GetAcosMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAcos, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAcosTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAcos, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAcoshMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAcosh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAcoshTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAcosh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAsinMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAsin, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAsinTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAsin, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAsinhMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAsinh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAsinhTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAsinh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAtanMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAtan, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAtanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAtan, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAtanhMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAtanh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAtanhTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAtanh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetAxpyMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kAxpy, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetAxpyTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kAxpy, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetCeilMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kCeil, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetCeilTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kCeil, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetCosMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kCos, srcShape, typeSize, isReuseSource).To(maxValue, minValue);
}
inline void GetCosTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kCos, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetCoshMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kCosh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetCoshTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kCosh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetDigammaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                    bool isReuseSource, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kDigamma, srcShape, typeSize, isReuseSource).To(maxValue, minValue);
}
inline void GetDigammaTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                          uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kDigamma, typeSize).To(maxLiveNodeCount, extraBuf);
  if (!aiv::HostUnit().memory_based()) maxLiveNodeCount = typeSize == sizeof(float) ? 0 : 4;
}
inline void GetErfMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kErf, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetErfTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kErf, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetErfcMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kErfc, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetErfcTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kErfc, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline bool GetExpMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kExp, srcShape, typeSize, isReuseSource).To(maxValue, minValue);
  return true;
}
inline void GetExpTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kExp, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetFloorMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kFloor, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetFloorTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kFloor, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetFmodMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kFmod, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetFmodTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kFmod, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetFracMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kFrac, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetFracTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kFrac, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetGeGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kGeGLU, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetGeGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kGeGLU, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetLog2MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kLog2, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetLog2TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kLog2, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2,
                                  bool typeIsInt, uint32_t typeSize, bool /*isReuseSource*/,
                                  uint32_t& maxValue, uint32_t& minValue) {
  const auto is_scalar = [](const ge::Shape& shape) {
    return shape.GetDimNum() == 1 && shape.GetDim(0) == 1;
  };
  aiv::PowerScratch(aiv::HostUnit(), aiv::ElementsOf(is_scalar(srcShape1) ? srcShape2 : srcShape1),
                    typeSize, typeIsInt, is_scalar(srcShape1) || is_scalar(srcShape2))
      .To(maxValue, minValue);
}
inline void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt,
                                        uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuffer) {
  maxLiveNodeCount =
      aiv::PowerCopies(aiv::HostUnit(), typeSize, typeIsInt, !baseIsTensor || !expIsTensor);
  extraBuffer = aiv::HostUnit().memory_based() && !typeIsInt ? 256 : 0;
}
inline void GetReGluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kReGlu, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& /*ascendcPlatform*/,
                                  const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kRound, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetSigmoidMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                    bool /*isReuseSource*/, uint32_t& maxValue,
                                    uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kSigmoid, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetSignMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kSign, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetSignTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kSign, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetSinMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kSin, srcShape, typeSize, isReuseSource).To(maxValue, minValue);
}
inline void GetSinTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kSin, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetSinhMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kSinh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetSinhTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kSinh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                   uint32_t& minValue, bool /*isReuseSource*/) {
  aiv::MathSizes(aiv::Math::kSwiGLU, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                         uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kSwiGLU, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetTanMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kTan, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetTanTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kTan, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetTanhMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                 bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kTanh, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetTanhTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                       uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kTanh, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetTruncMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kTrunc, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetTruncTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kTrunc, typeSize).To(maxLiveNodeCount, extraBuf);
}
inline void GetXorMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kXor, srcShape, typeSize).To(maxValue, minValue);
}
inline void GetXorTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kXor, typeSize).To(maxLiveNodeCount, extraBuf);
}

// These serve FasterGelu and FasterGeluV2 too.
inline void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                 uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kGelu, srcShape, typeSize).To(maxValue, minValue);
}
inline uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
  return aiv::MathSizes(aiv::Math::kGelu, srcShape, typeSize).most;
}
inline uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize) {
  return aiv::MathSizes(aiv::Math::kGelu, srcShape, typeSize).least;
}

inline void GetClampMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                                  bool /*isReuseSource*/, uint32_t& maxValue, uint32_t& minValue) {
  aiv::ClampScratch(aiv::ElementsOf(srcShape), typeSize).To(maxValue, minValue);
}

// These functions take no temporary space.
inline void GetSiluTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue,
                           uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetSwishTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue,
                            uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetLgammaMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                                   uint32_t& maxValue, uint32_t& minValue) {
  aiv::MathSizes(aiv::Math::kLgamma, srcShape, typeSize, isReuseSource).To(maxValue, minValue);
}
inline void GetLgammaTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                         uint32_t& extraBuf) {
  aiv::MathFactors(aiv::Math::kLgamma, typeSize).To(maxLiveNodeCount, extraBuf);
  if (typeSize != sizeof(float)) maxLiveNodeCount /= 2;  // The vendor counts them as floats here.
}
inline void GetLogMaxMinTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue,
                                uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetLog10MaxMinTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue,
                                  uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}
inline void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}

}  // namespace AscendC
