// GELU as a vector function, with the measured kernels' instructions in their order.
#pragma once

#include "tools/validate/families/streaming.h"
#include "tools/validate/families/vector_stream.h"

namespace aicsim::validate {

#ifdef AICSIM_HAS_REGISTERS

namespace reg = AscendC::Reg;
using Floats = reg::RegTensor<float>;

__simd_callee__ inline void Gelu(Floats& value, reg::MaskReg& mask) {
  Floats gate;
  reg::Mul(gate, value, value, mask);
  reg::Mul(gate, gate, value, mask);
  reg::Muls(gate, gate, kGeluCubic, mask);
  reg::Add(gate, gate, value, mask);
  reg::Muls(gate, gate, -kGeluSlope, mask);
  reg::Exp(gate, gate, mask);
  reg::Adds(gate, gate, 1.0F, mask);
  reg::Div(value, value, gate, mask);
}

// exp(2 - (x + 1)^2 / 2)
__simd_callee__ inline void Bell(Floats& value, reg::MaskReg& mask) {
  reg::Adds(value, value, 1.0F, mask);
  reg::Mul(value, value, value, mask);
  reg::Muls(value, value, -0.5F, mask);
  reg::Adds(value, value, 2.0F, mask);
  reg::Exp(value, value, mask);
}

template <bool kGelu, bool kBell, bool kHalfEmpty = false>
__simd_callee__ inline void MapRegisters(__ubuf__ float* to, __ubuf__ float* from, uint32_t count) {
  constexpr uint32_t kLanes = kHalfEmpty ? 32 : 64;
  const auto turns = static_cast<uint16_t>(CeilDiv(count, kLanes));
  reg::MaskReg mask;
  if constexpr (kHalfEmpty) mask = reg::CreateMask<float, reg::MaskPattern::H>();
  for (uint16_t turn = 0; turn < turns; ++turn) {
    if constexpr (!kHalfEmpty) mask = reg::UpdateMask<float>(count);
    Floats value;
    reg::LoadAlign(value, from + turn * kLanes);
    if constexpr (kGelu) Gelu(value, mask);
    if constexpr (kBell) Bell(value, mask);
    reg::StoreAlign(to + turn * kLanes, value, mask);
  }
}

template <GeluStyle kStyle>
__simd_vf__ inline void GeluFunction(__ubuf__ float* y, __ubuf__ float* x, uint32_t count) {
  using enum GeluStyle;
  MapRegisters<true, kStyle == kBell || kStyle == kBellHalfEmpty, kStyle == kBellHalfEmpty>(y, x,
                                                                                            count);
  if constexpr (kStyle == kBellApart) MapRegisters<false, true>(y, y, count);
}

#endif

template <GeluStyle kStyle>
__aicore__ inline void GeluOfTile(const AscendC::LocalTensor<float>& y,
                                  const AscendC::LocalTensor<float>& x, uint32_t count) {
  if constexpr (kStyle == GeluStyle::kCalls) {
    GeluChain(y, x, count);
  } else {
#ifdef AICSIM_HAS_REGISTERS
    GeluFunction<kStyle>((__ubuf__ float*)y.GetPhyAddr(), (__ubuf__ float*)x.GetPhyAddr(), count);
#endif
  }
}

}  // namespace aicsim::validate
