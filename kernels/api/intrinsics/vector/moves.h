// The intrinsics that copy, spread, pick or transpose elements.
#pragma once

#include "kernels/api/intrinsics/vector/operands.h"
#include "kernels/api/intrinsics/vector/registers.h"

namespace aicsim::intrinsics::vector {

AICSIM_USES(vector) void Copy(Elements dst, Elements src, const Walk&);
AICSIM_USES(vector) void FillBlocks(Elements dst, Elements src, const Walk&);
AICSIM_USES(vector)
void GatherElements(Elements dst, const void* offsets, uint32_t base, const Walk&);
AICSIM_USES(vector)
void GatherBlocks(Elements dst, const void* offsets, uint32_t base, const Walk&);
// The block stride of `src1` numbers a fixed pattern, or is 0 to read the pattern from `src1`.
AICSIM_USES(vector)
void GatherByBits(bool is_v2, Elements dst, Elements src0, const void* src1, const Walk&);
AICSIM_USES(vector) void Transpose(Elements dst, Elements src);
AICSIM_USES(vector)
void TransposeBlocks(const char* name, isa::ElementType, ub_addr8_t dst, ub_addr8_t src,
                     const Walk&, bool dst_high_half = false, bool src_high_half = false);

}  // namespace aicsim::intrinsics::vector

template <class T>
void vcopy(T* dst, const T* src, AICSIM_UNARY_STRIDES) {
  aicsim::intrinsics::vector::Copy(dst, src, AICSIM_UNARY_WALK());
}
template <class T>
void vcopy(T* dst, const T* src, uint64_t config) {
  using namespace aicsim::intrinsics::vector;
  Copy(dst, src, UnpackUnary(config));
}

template <class T>
void vbrcb(T* dst, const T* src, uint16_t dstBlockStride, uint16_t dstRepeatStride,
           uint8_t repeat) {
  aicsim::intrinsics::vector::FillBlocks(dst, src,
                                         {repeat, {dstBlockStride, dstRepeatStride}, {}, {}});
}

// The offsets are bytes from the UB address `base`.
template <class T>
void vgather(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRepeatStride,
             uint8_t repeat) {
  aicsim::intrinsics::vector::GatherElements(dst, offsets, base,
                                             {repeat, {1, dstRepeatStride}, {}, {}});
}
// The base takes the place of the block strides.
template <class T>
void vgather(T* dst, const uint32_t* offsets, uint64_t config) {
  const auto walk = aicsim::intrinsics::vector::UnpackUnary(config);
  vgather(dst, offsets, static_cast<uint32_t>(config), walk.dst.repeat, walk.repeats);
}
template <class T>
void vgatherb(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRepeatStride,
              uint8_t dstBlockStride, uint8_t repeat) {
  aicsim::intrinsics::vector::GatherBlocks(dst, offsets, base,
                                           {repeat, {dstBlockStride, dstRepeatStride}, {}, {}});
}

template <class T>
void vreduce(T* dst, const T* src0, const void* src1, AICSIM_BINARY_STRIDES) {
  aicsim::intrinsics::vector::GatherByBits(false, dst, src0, src1, AICSIM_BINARY_WALK());
}
template <class T>
void vreducev2(T* dst, const T* src0, const void* src1, uint16_t repeat, uint8_t src0BlockStride,
               aicsim::intrinsics::vector::Mode patternMode, uint16_t src0RepeatStride,
               uint8_t src1RepeatStride) {
  aicsim::intrinsics::vector::GatherByBits(
      true, dst, src0, src1,
      {repeat, {}, {src0BlockStride, src0RepeatStride}, {patternMode.number, src1RepeatStride}});
}

template <class T>
void vtranspose(T* dst, const T* src) {
  aicsim::intrinsics::vector::Transpose(dst, src);
}

// An address register and the next one list the 16 blocks of a side.
#define AICSIM_TRANSPOSE(name, type, ...)                                                        \
  aicsim::intrinsics::vector::TransposeBlocks(#name, aicsim::isa::ElementType::type, dst, src, { \
    repeat, {1, dstStride}, {1, srcStride}, {}                                                   \
  } __VA_OPT__(, ) __VA_ARGS__)
inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dstStride,
                                 uint16_t srcStride, bool dstHighHalf, bool srcHighHalf) {
  AICSIM_TRANSPOSE(scatter_vnchwconv_b8, kU8, dstHighHalf, srcHighHalf);
}
inline void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                  uint16_t dstStride, uint16_t srcStride) {
  AICSIM_TRANSPOSE(scatter_vnchwconv_b16, kU16);
}
inline void scatter_vnchwconv_b32(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                  uint16_t dstStride, uint16_t srcStride) {
  AICSIM_TRANSPOSE(scatter_vnchwconv_b32, kU32);
}
#undef AICSIM_TRANSPOSE
