// The host's temporary-size queries for the functions that only 3510 has.
#pragma once

#include "kernels/api/highlevel/host_shapes.h"
#include "tiling/platform/platform_ascendc.h"

namespace aicsim::ascendc::vector {

// For a function that keeps all of its values in registers.
void NoSpace(const platform_ascendc::PlatformAscendC&, const ge::Shape&, uint32_t type_size,
             bool reuses, uint32_t& max_value, uint32_t& min_value);
void NoFactors(const platform_ascendc::PlatformAscendC&, uint32_t type_size, uint32_t& nodes,
               uint32_t& extra_bytes);

}  // namespace aicsim::ascendc::vector

namespace AscendC {

#define AICSIM_NEEDS_NO_SPACE(Name)                                                   \
  inline constexpr auto& Get##Name##MaxMinTmpSize = aicsim::ascendc::vector::NoSpace; \
  inline constexpr auto& Get##Name##TmpBufferFactorSize = aicsim::ascendc::vector::NoFactors;
AICSIM_NEEDS_NO_SPACE(BitwiseAnd)
AICSIM_NEEDS_NO_SPACE(BitwiseNot)
AICSIM_NEEDS_NO_SPACE(BitwiseOr)
AICSIM_NEEDS_NO_SPACE(BitwiseXor)
AICSIM_NEEDS_NO_SPACE(Fma)
AICSIM_NEEDS_NO_SPACE(IsInf)
AICSIM_NEEDS_NO_SPACE(IsNan)
AICSIM_NEEDS_NO_SPACE(LogicalAnd)
AICSIM_NEEDS_NO_SPACE(LogicalAnds)
AICSIM_NEEDS_NO_SPACE(LogicalNot)
AICSIM_NEEDS_NO_SPACE(LogicalOr)
AICSIM_NEEDS_NO_SPACE(LogicalOrs)
AICSIM_NEEDS_NO_SPACE(LogicalXor)
AICSIM_NEEDS_NO_SPACE(Rint)
AICSIM_NEEDS_NO_SPACE(Where)
#undef AICSIM_NEEDS_NO_SPACE

void GetHypotMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                           uint32_t& maxValue, uint32_t& minValue);
void GetHypotTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetSinCosMaxMinTmpSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                            const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                            uint32_t& maxValue, uint32_t& minValue);
void GetSinCosTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& ascendcPlatform,
                                  uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                  uint32_t& extraBuf);
void GetAntiQuantizeMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                  bool isTranspose, ge::DataType inputDataType,
                                  ge::DataType outputDataType, uint32_t& maxValue,
                                  uint32_t& minValue);
void GetAntiQuantizeTmpBufferFactorSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                        ge::DataType inputDataType, ge::DataType outputDataType,
                                        uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetQuantizeTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetDequantizeTmpBufferFactorSize(const ge::Shape& srcShape, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf);

}  // namespace AscendC
