// The mask and saturation registers. Setting them does not make a kernel a vector kernel.
#pragma once

#include "kernels/api/ascendc/vector/params.h"

namespace AscendC {

enum class SaturationMode : uint8_t { FLOAT, FLOAT8, INT, CAST };

}  // namespace AscendC

namespace aicsim::ascendc {

void SetMaskBits(uint64_t high, uint64_t low);
void SetLeadingMask(int64_t lanes, isa::ElementType type);
void SetSaturation(AscendC::SaturationMode mode, bool on);
bool Saturates(AscendC::SaturationMode mode);
void SetControlBits(int first, int last, int64_t value);
int64_t GetControlBits(int first, int last);
void ResetControlBits(int first, int last);

}  // namespace aicsim::ascendc

namespace AscendC {

void SetMaskCount();
void SetMaskNorm();
void ResetMask();

template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
  aicsim::ascendc::SetMaskBits(maskHigh, maskLow);
}
template <class T, MaskMode mode = MaskMode::NORMAL>
void SetVectorMask(int32_t len) {
  if constexpr (mode == MaskMode::COUNTER) {
    aicsim::ascendc::SetMaskBits(0, len);
  } else {
    aicsim::ascendc::SetLeadingMask(len, aicsim::ascendc::kElementType<T>);
  }
}

template <SaturationMode mode>
void SetSaturationFlag(bool enableSat) {
  aicsim::ascendc::SetSaturation(mode, enableSat);
}
template <SaturationMode mode>
bool GetSaturationFlag() {
  return aicsim::ascendc::Saturates(mode);
}

template <int8_t startBit, int8_t endBit>
void SetCtrlSpr(int64_t value) {
  aicsim::ascendc::SetControlBits(startBit, endBit, value);
}
template <int8_t startBit, int8_t endBit>
int64_t GetCtrlSpr() {
  return aicsim::ascendc::GetControlBits(startBit, endBit);
}
template <int8_t startBit, int8_t endBit>
void ResetCtrlSpr() {
  aicsim::ascendc::ResetControlBits(startBit, endBit);
}

}  // namespace AscendC
