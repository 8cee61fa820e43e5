#include "kernels/api/highlevel/register_sizes.h"

#include "isa/arithmetic.h"

namespace aicsim::ascendc::vector {

void NoSpace(const platform_ascendc::PlatformAscendC&, const ge::Shape&, uint32_t, bool,
             uint32_t& max_value, uint32_t& min_value) {
  max_value = min_value = 0;
}

void NoFactors(const platform_ascendc::PlatformAscendC&, uint32_t, uint32_t& nodes,
               uint32_t& extra_bytes) {
  nodes = extra_bytes = 0;
}

}  // namespace aicsim::ascendc::vector

namespace AscendC {

using namespace aicsim::ascendc::vector;

void GetHypotMaxMinTmpSize(const ge::Shape&, uint32_t, bool, uint32_t& maxValue,
                           uint32_t& minValue) {
  maxValue = minValue = 0;
}

void GetHypotTmpBufferFactorSize(uint32_t, uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  maxLiveNodeCount = extraBuf = 0;
}

// Two floats for each element, and a block.
void GetSinCosMaxMinTmpSize(const platform_ascendc::PlatformAscendC&, const ge::Shape& srcShape,
                            uint32_t, bool, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 2 * sizeof(float) * aicsim::RoundUp(ElementsOf(srcShape), 32) + 32;
}

void GetSinCosTmpBufferFactorSize(const platform_ascendc::PlatformAscendC&, uint32_t typeSize,
                                  uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  maxLiveNodeCount = 2 * sizeof(float) / ElementSize(typeSize);
  extraBuf = typeSize == sizeof(float) ? 32 : 0;
}

void GetAntiQuantizeMaxMinTmpSize(const ge::Shape&, const ge::Shape&, bool, ge::DataType,
                                  ge::DataType, uint32_t& maxValue, uint32_t& minValue) {
  maxValue = minValue = 0;
}

void GetAntiQuantizeTmpBufferFactorSize(const ge::Shape&, const ge::Shape&, ge::DataType,
                                        ge::DataType, uint32_t& maxLiveNodeCount,
                                        uint32_t& extraBuf) {
  maxLiveNodeCount = extraBuf = 0;
}

void GetQuantizeTmpBufferFactorSize(uint32_t& maxLiveNodeCount, uint32_t& extraBuf) {
  maxLiveNodeCount = 2;
  extraBuf = 0;
}

// A block and a repeat of floats, and a row of scales, which a single row counts as a tensor.
void GetDequantizeTmpBufferFactorSize(const ge::Shape& srcShape, uint32_t& maxLiveNodeCount,
                                      uint32_t& extraBuf) {
  const bool is_row = srcShape.GetDimNum() == 1;
  maxLiveNodeCount = is_row ? 2 : 1;
  extraBuf = 8 + 64 + (is_row ? 0 : MatrixOf(srcShape).columns);
}

}  // namespace AscendC
