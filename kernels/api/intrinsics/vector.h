// The intrinsics of the vector unit. They follow the mask registers.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/cross_core.h"
#include "kernels/api/ascendc/internals.h"
#include "kernels/api/ascendc/sync.h"

inline void set_mask_count() { AscendC::SetMaskCount(); }
inline void set_mask_norm() { AscendC::SetMaskNorm(); }
inline void set_vector_mask(uint64_t high, uint64_t low) {
  aicsim::ascendc::SetMaskBits(high, low);
}
inline int64_t get_rsvd_cnt() { return AscendC::AscendCUtils::GetRsvdCnt(); }
inline int64_t get_acc_val() { return AscendC::GetAccVal(); }

#define AICSIM_UNARY(name, Call)                                                                \
  template <class T>                                                                            \
  void name(T* dst, const T* src, uint8_t repeat, uint16_t dstBlkStride, uint16_t srcBlkStride, \
            uint8_t dstRepStride, uint8_t srcRepStride) {                                       \
    using aicsim::ascendc::UbAt;                                                                \
    AscendC::Call<T, false>(UbAt(dst), UbAt(src), AscendC::MASK_PLACEHOLDER, repeat,            \
                            {dstBlkStride, srcBlkStride, dstRepStride, srcRepStride});          \
  }
AICSIM_UNARY(vabs, Abs)
AICSIM_UNARY(vexp, Exp)
AICSIM_UNARY(vln, Ln)
AICSIM_UNARY(vnot, Not)
AICSIM_UNARY(vrec, Reciprocal)
AICSIM_UNARY(vrelu, Relu)
AICSIM_UNARY(vrsqrt, Rsqrt)
AICSIM_UNARY(vsqrt, Sqrt)
#undef AICSIM_UNARY

#define AICSIM_BINARY(name, Call)                                                                  \
  template <class T>                                                                               \
  void name(T* dst, const T* src0, const T* src1, uint8_t repeat, uint8_t dstBlkStride,            \
            uint8_t src0BlkStride, uint8_t src1BlkStride, uint8_t dstRepStride,                    \
            uint8_t src0RepStride, uint8_t src1RepStride) {                                        \
    using aicsim::ascendc::UbAt;                                                                   \
    AscendC::Call<T, false>(                                                                       \
        UbAt(dst), UbAt(src0), UbAt(src1), AscendC::MASK_PLACEHOLDER, repeat,                      \
        {dstBlkStride, src0BlkStride, src1BlkStride, dstRepStride, src0RepStride, src1RepStride}); \
  }
AICSIM_BINARY(vadd, Add)
AICSIM_BINARY(vsub, Sub)
AICSIM_BINARY(vmul, Mul)
AICSIM_BINARY(vdiv, Div)
AICSIM_BINARY(vmax, Max)
AICSIM_BINARY(vmin, Min)
AICSIM_BINARY(vand, And)
AICSIM_BINARY(vor, Or)
#undef AICSIM_BINARY

#define AICSIM_WITH_SCALAR(name, Call)                                                       \
  template <class T>                                                                         \
  void name(T* dst, const T* src, std::type_identity_t<T> scalar, uint8_t repeat,            \
            uint16_t dstBlkStride, uint16_t srcBlkStride, uint8_t dstRepStride,              \
            uint8_t srcRepStride) {                                                          \
    using aicsim::ascendc::UbAt;                                                             \
    AscendC::Call<T, false>(UbAt(dst), UbAt(src), scalar, AscendC::MASK_PLACEHOLDER, repeat, \
                            {dstBlkStride, srcBlkStride, dstRepStride, srcRepStride});       \
  }
AICSIM_WITH_SCALAR(vadds, Adds)
AICSIM_WITH_SCALAR(vmuls, Muls)
AICSIM_WITH_SCALAR(vmaxs, Maxs)
AICSIM_WITH_SCALAR(vmins, Mins)
#undef AICSIM_WITH_SCALAR

#define AICSIM_CONVERT(name, To, From, mode)                                                  \
  template <class T = To, class U = From>                                                     \
  void name(std::type_identity_t<T>* dst, const std::type_identity_t<U>* src, uint8_t repeat, \
            uint16_t dstBlkStride, uint16_t srcBlkStride, uint8_t dstRepStride,               \
            uint8_t srcRepStride) {                                                           \
    using aicsim::ascendc::UbAt;                                                              \
    AscendC::Cast<T, U, false>(UbAt(dst), UbAt(src), AscendC::RoundMode::mode,                \
                               AscendC::MASK_PLACEHOLDER, repeat,                             \
                               {dstBlkStride, srcBlkStride, dstRepStride, srcRepStride});     \
  }
AICSIM_CONVERT(vconv_f162f32, float, half, CAST_NONE)
AICSIM_CONVERT(vconv_f322f16, half, float, CAST_NONE)
AICSIM_CONVERT(vconv_f322f16r, half, float, CAST_RINT)
AICSIM_CONVERT(vconv_bf162f32, float, bfloat16_t, CAST_NONE)
AICSIM_CONVERT(vconv_f322bf16r, bfloat16_t, float, CAST_RINT)
AICSIM_CONVERT(vconv_s322f32, float, int32_t, CAST_NONE)
AICSIM_CONVERT(vconv_f322s32r, int32_t, float, CAST_RINT)
#undef AICSIM_CONVERT

#define AICSIM_PER_BLOCK(name, Call)                                                            \
  template <class T>                                                                            \
  void name(T* dst, const T* src, uint8_t repeat, uint16_t dstRepStride, uint16_t srcBlkStride, \
            uint16_t srcRepStride) {                                                            \
    AscendC::Call(dst, src, repeat, dstRepStride, srcBlkStride, srcRepStride);                  \
  }
AICSIM_PER_BLOCK(vcgadd, BlockReduceSumIntrinsicsImpl)
AICSIM_PER_BLOCK(vcgmax, BlockReduceMaxIntrinsicsImpl)
AICSIM_PER_BLOCK(vcgmin, BlockReduceMinIntrinsicsImpl)
#undef AICSIM_PER_BLOCK

template <class T>
void vcadd(std::type_identity_t<T>* dst, const T* src, uint8_t repeat, uint16_t dstRepStride,
           uint16_t srcBlkStride, uint16_t srcRepStride, bool accumulate) {
  using aicsim::ascendc::UbAt;
  if (accumulate) {
    return AscendC::aiv::SumIntoAccumulator(UbAt(src), {AscendC::MASK_PLACEHOLDER, false, repeat,
                                                        dstRepStride, srcBlkStride, srcRepStride});
  }
  AscendC::WholeReduceSum<T, false>(UbAt(dst), UbAt(src), AscendC::MASK_PLACEHOLDER, repeat,
                                    dstRepStride, srcBlkStride, srcRepStride);
}

template <class T>
void vector_dup(T* dst, std::type_identity_t<T> scalar, uint8_t repeat, uint16_t dstBlkStride,
                uint16_t /*srcBlkStride*/, uint8_t dstRepStride, uint8_t /*srcRepStride*/) {
  AscendC::Duplicate<T, false>(aicsim::ascendc::UbAt(dst), scalar, AscendC::MASK_PLACEHOLDER,
                               repeat, dstBlkStride, dstRepStride);
}

template <class T>
void vbrcb(T* dst, const T* src, uint16_t dstBlkStride, uint16_t dstRepStride, uint8_t repeat) {
  using aicsim::ascendc::UbAt;
  AscendC::Brcb(UbAt(dst), UbAt(src), repeat, {dstBlkStride, dstRepStride});
}

template <class T>
void vtranspose(T* dst, const T* src) {
  AscendC::Transpose(aicsim::ascendc::UbAt(dst), aicsim::ascendc::UbAt(src));
}

// Each register holds eight addresses, and an even one with the next makes a list.
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

namespace aicsim::ascendc {

struct AddressRegisters {
  static constexpr size_t kLength = 8;
  uint64_t addresses[(VA7 + 2) * kLength] = {};  // With room for a list that starts at the last.

  static uint64_t* At(ub_addr8_t name) {
    return core::BlockState<AddressRegisters>().addresses + name * kLength;
  }
};

}  // namespace aicsim::ascendc

template <class Address>
void set_va_reg_sb(ub_addr8_t name, const Address* addresses) {
  using aicsim::ascendc::AddressRegisters;
  for (size_t i = 0; i < AddressRegisters::kLength; ++i)
    AddressRegisters::At(name)[i] = __builtin_bit_cast(uint64_t, addresses[i]);
}

#define AICSIM_TRANSPOSE(name, Element)                                              \
  template <class T = Element>                                                       \
  void name(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstRepStride,   \
            uint16_t srcRepStride) {                                                 \
    using aicsim::ascendc::AddressRegisters;                                         \
    AscendC::TransDataTo5HD<T>(AddressRegisters::At(dst), AddressRegisters::At(src), \
                               {false, false, repeat, dstRepStride, srcRepStride});  \
  }
AICSIM_TRANSPOSE(scatter_vnchwconv_b16, uint16_t)
AICSIM_TRANSPOSE(scatter_vnchwconv_b32, uint32_t)
#undef AICSIM_TRANSPOSE
