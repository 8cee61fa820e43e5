// The intrinsics that convert between element types.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"

namespace aicsim::intrinsics::vector {

using isa::vector::Rounding;

AICSIM_USES(vector)
void Convert(const char* name, Rounding, Elements dst, Elements src, const Walk&);
// These take their scale from set_deqscale.
AICSIM_USES(vector)
void Dequantize(const char* name, bool per_lane, bool high_half, Elements dst, Elements src,
                const Walk&);
AICSIM_USES(vector) void AddDeqRelu(Elements dst, Elements src0, Elements src1, const Walk&);

}  // namespace aicsim::intrinsics::vector

// The arguments after `Call` go between the name and the operands.
#define AICSIM_CONVERSION(name, To, From, Call, ...)                 \
  inline void name(To* dst, const From* src, AICSIM_UNARY_STRIDES) { \
    using namespace aicsim::intrinsics::vector;                      \
    Call(#name, __VA_ARGS__, dst, src, AICSIM_UNARY_WALK());         \
  }                                                                  \
  inline void name(To* dst, const From* src, uint64_t config) {      \
    using namespace aicsim::intrinsics::vector;                      \
    Call(#name, __VA_ARGS__, dst, src, UnpackUnary(config));         \
  }
#define AICSIM_PLAIN(name, To, From) AICSIM_CONVERSION(name, To, From, Convert, Rounding::kNone)
#define AICSIM_ROUNDED(name, To, From)                            \
  AICSIM_CONVERSION(name##r, To, From, Convert, Rounding::kRint)  \
  AICSIM_CONVERSION(name##a, To, From, Convert, Rounding::kRound) \
  AICSIM_CONVERSION(name##f, To, From, Convert, Rounding::kFloor) \
  AICSIM_CONVERSION(name##c, To, From, Convert, Rounding::kCeil)  \
  AICSIM_CONVERSION(name##z, To, From, Convert, Rounding::kTrunc)
#define AICSIM_EITHER(name, To, From) AICSIM_PLAIN(name, To, From) AICSIM_ROUNDED(name, To, From)
#define AICSIM_TO_BYTES(name, per_lane, high_half)                          \
  AICSIM_CONVERSION(name, int8_t, int16_t, Dequantize, per_lane, high_half) \
  AICSIM_CONVERSION(name, uint8_t, int16_t, Dequantize, per_lane, high_half)

AICSIM_EITHER(vconv_f322f16, half, float)
AICSIM_CONVERSION(vconv_f322f16o, half, float, Convert, Rounding::kOdd)
AICSIM_ROUNDED(vconv_f322bf16, bfloat16_t, float)
AICSIM_ROUNDED(vconv_f322f32, float, float)
AICSIM_ROUNDED(vconv_f322s16, int16_t, float)
AICSIM_ROUNDED(vconv_f322s32, int32_t, float)
AICSIM_ROUNDED(vconv_f322s64, int64_t, float)
AICSIM_PLAIN(vconv_f162f32, float, half)
AICSIM_EITHER(vconv_f162s4, void, half)
AICSIM_EITHER(vconv_f162s8, int8_t, half)
AICSIM_EITHER(vconv_f162u8, uint8_t, half)
AICSIM_ROUNDED(vconv_f162s16, int16_t, half)
AICSIM_ROUNDED(vconv_f162s32, int32_t, half)
AICSIM_PLAIN(vconv_bf162f32, float, bfloat16_t)
AICSIM_ROUNDED(vconv_bf162s32, int32_t, bfloat16_t)
AICSIM_PLAIN(vconv_s42f16, half, void)
AICSIM_PLAIN(vconv_s82f16, half, int8_t)
AICSIM_PLAIN(vconv_u82f16, half, uint8_t)
AICSIM_EITHER(vconv_s162f16, half, int16_t)
AICSIM_PLAIN(vconv_s162f32, float, int16_t)
AICSIM_EITHER(vconv_s322f32, float, int32_t)
AICSIM_PLAIN(vconv_s322s16, int16_t, int32_t)
AICSIM_PLAIN(vconv_s322s64, int64_t, int32_t)
AICSIM_ROUNDED(vconv_s642f32, float, int64_t)
AICSIM_PLAIN(vconv_s642s32, int32_t, int64_t)
AICSIM_CONVERSION(vconv_deq, half, int32_t, Dequantize, false, false)
AICSIM_TO_BYTES(vconv_deqs162b8l, false, false)
AICSIM_TO_BYTES(vconv_deqs162b8h, false, true)
AICSIM_TO_BYTES(vconv_vdeqs162b8l, true, false)
AICSIM_TO_BYTES(vconv_vdeqs162b8h, true, true)

#undef AICSIM_TO_BYTES
#undef AICSIM_EITHER
#undef AICSIM_ROUNDED
#undef AICSIM_PLAIN
#undef AICSIM_CONVERSION

inline void vadddeqrelu(half* dst, const int32_t* src0, const int32_t* src1,
                        AICSIM_BINARY_STRIDES) {
  aicsim::intrinsics::vector::AddDeqRelu(dst, src0, src1, AICSIM_BINARY_WALK());
}
inline void vadddeqrelu(half* dst, const int32_t* src0, const int32_t* src1, uint64_t config) {
  using namespace aicsim::intrinsics::vector;
  AddDeqRelu(dst, src0, src1, UnpackBinary(config));
}
