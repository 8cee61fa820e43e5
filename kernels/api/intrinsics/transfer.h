// The intrinsics that copy between GM, UB, L1, BT and FB, and the registers that they read.
#pragma once

#include <cstdint>

#include "isa/transfer/modes.h"
#include "kernels/api/ascendc/narrow_types.h"
#include "kernels/api/intrinsics/fields.h"
#include "sim/uses.h"

enum pad_t : uint8_t {
  PAD_NONE,
  PAD_MODE1,
  PAD_MODE2,
  PAD_MODE3,
  PAD_MODE4,
  PAD_MODE5,
  PAD_MODE6,
  PAD_MODE7,
  PAD_MODE8,
};

namespace aicsim::isa {
struct DataCopy;
}  // namespace aicsim::isa

namespace aicsim::intrinsics {

struct Path {
  const char* name;
  isa::Memory to;
  isa::Memory from;
};

struct Bursts {
  uint16_t count;
  uint32_t length;
  uint32_t src_gap;
  uint32_t dst_gap;
};

constexpr Bursts UnpackBursts(uint64_t config) {
  return {Field<15, 4>(config), Field<31, 16>(config), Field<47, 32>(config),
          Field<63, 48>(config)};
}

struct Matrices {
  uint16_t count;
  uint16_t rows;
  uint16_t columns;
  uint16_t src_matrix_stride;
  uint16_t src_row_stride;
  uint16_t dst_piece_stride;
  uint16_t dst_row_stride;
  uint16_t dst_matrix_stride;
};

isa::DataCopy BlockCopy(const Path& path, Address dst, Address src, const Bursts& bursts);

AICSIM_USES(vector) void CopyOnVectorCore(Path path, void* dst, const void* src, Bursts bursts);
AICSIM_USES(cube)
void CopyOnCubeCore(Path path, void* dst, const void* src, Bursts bursts, pad_t pad = PAD_NONE);
AICSIM_USES(cube)
void CopyBias(uint64_t dst, const void* src, bool is_bf16, bool widen, Bursts bursts);
AICSIM_USES(vector)
void CopyBytes(Path path, isa::ElementType type, void* dst, const void* src, Bursts bursts,
               uint8_t left_padding, uint8_t right_padding);
AICSIM_USES(cube)
void CopyToFractals(const char* name, isa::ElementType type, void* dst, const void* src,
                    Matrices matrices);

void SetAtomicOperation(isa::AtomicOp op);
void SetAtomicType(isa::ElementType type);
void SetCopyPadding(uint64_t bits);

}  // namespace aicsim::intrinsics

#define AICSIM_PATH(name, to, from) {#name, aicsim::isa::Memory::to, aicsim::isa::Memory::from}

// Lengths and gaps count 32 bytes.
#define AICSIM_COPY(name, Copy, to, from)                                        \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t nBurst, \
                   uint16_t lenBurst, uint16_t srcGap, uint16_t dstGap) {        \
    aicsim::intrinsics::Copy(AICSIM_PATH(name, to, from), dst, src,              \
                             {nBurst, lenBurst, srcGap, dstGap});                \
  }                                                                              \
  inline void name(void* dst, const void* src, uint64_t config) {                \
    aicsim::intrinsics::Copy(AICSIM_PATH(name, to, from), dst, src,              \
                             aicsim::intrinsics::UnpackBursts(config));          \
  }
AICSIM_COPY(copy_gm_to_ubuf, CopyOnVectorCore, kUb, kGm)
AICSIM_COPY(copy_ubuf_to_gm, CopyOnVectorCore, kGm, kUb)
AICSIM_COPY(copy_ubuf_to_ubuf, CopyOnVectorCore, kUb, kUb)
AICSIM_COPY(copy_cbuf_to_gm, CopyOnCubeCore, kGm, kL1)
#undef AICSIM_COPY

inline void copy_gm_to_cbuf(void* dst, const void* src, uint8_t /*sid*/, uint16_t nBurst,
                            uint16_t lenBurst, uint16_t srcGap, uint16_t dstGap, pad_t padMode) {
  aicsim::intrinsics::CopyOnCubeCore(AICSIM_PATH(copy_gm_to_cbuf, kL1, kGm), dst, src,
                                     {nBurst, lenBurst, srcGap, dstGap}, padMode);
}
inline void copy_gm_to_cbuf(void* dst, const void* src, uint64_t config, pad_t padMode) {
  aicsim::intrinsics::CopyOnCubeCore(AICSIM_PATH(copy_gm_to_cbuf, kL1, kGm), dst, src,
                                     aicsim::intrinsics::UnpackBursts(config), padMode);
}

// lenBurst and dstGap count 128 bytes, and 64 on 3510.
inline void copy_cbuf_to_fbuf(void* dst, const void* src, uint16_t nBurst, uint16_t lenBurst,
                              uint16_t srcGap, uint16_t dstGap) {
  aicsim::intrinsics::CopyOnCubeCore(AICSIM_PATH(copy_cbuf_to_fbuf, kFb, kL1), dst, src,
                                     {nBurst, lenBurst, srcGap, dstGap});
}
inline void copy_cbuf_to_fbuf(void* dst, const void* src, uint64_t config) {
  aicsim::intrinsics::CopyOnCubeCore(AICSIM_PATH(copy_cbuf_to_fbuf, kFb, kL1), dst, src,
                                     aicsim::intrinsics::UnpackBursts(config));
}

// lenBurst and dstGap count 64 bytes, and 32 on 3510. convControl turns 16-bit floats into floats.
template <class T>
void copy_cbuf_to_bt(aicsim::intrinsics::Address dst, const T* src, uint16_t convControl,
                     uint16_t nBurst, uint16_t lenBurst, uint16_t srcGap, uint16_t dstGap) {
  aicsim::intrinsics::CopyBias(dst.value, src, std::is_same_v<T, bfloat16_t>, convControl != 0,
                               {nBurst, lenBurst, srcGap, dstGap});
}
template <class T>
void copy_cbuf_to_bt(aicsim::intrinsics::Address dst, const T* src, uint64_t config) {
  using namespace aicsim::intrinsics;
  CopyBias(dst.value, src, std::is_same_v<T, bfloat16_t>, Field<3, 3>(config),
           UnpackBursts(config));
}

// lenBurst and the gap in GM count bytes, the gap in UB 32 bytes, and the paddings elements.
#define AICSIM_COPY_BYTES(name, to, from, type)                                                 \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t nBurst,                \
                   uint32_t lenBurst, uint8_t leftPaddingNum, uint8_t rightPaddingNum,          \
                   uint32_t srcGap, uint32_t dstGap) {                                          \
    aicsim::intrinsics::CopyBytes(AICSIM_PATH(name, to, from), aicsim::isa::ElementType::type,  \
                                  dst, src, {nBurst, lenBurst, srcGap, dstGap}, leftPaddingNum, \
                                  rightPaddingNum);                                             \
  }
AICSIM_COPY_BYTES(copy_gm_to_ubuf_align_b8, kUb, kGm, kU8)
AICSIM_COPY_BYTES(copy_gm_to_ubuf_align_b16, kUb, kGm, kU16)
AICSIM_COPY_BYTES(copy_gm_to_ubuf_align_b32, kUb, kGm, kU32)
AICSIM_COPY_BYTES(copy_ubuf_to_gm_align_b8, kGm, kUb, kU8)
AICSIM_COPY_BYTES(copy_ubuf_to_gm_align_b16, kGm, kUb, kU16)
AICSIM_COPY_BYTES(copy_ubuf_to_gm_align_b32, kGm, kUb, kU32)
#undef AICSIM_COPY_BYTES
#undef AICSIM_PATH

#define AICSIM_ND2NZ(name, type)                                                                 \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint16_t ndNum, uint16_t nValue, \
                   uint16_t dValue, uint16_t srcNdMatrixStride, uint16_t srcDValue,              \
                   uint16_t dstNzC0Stride, uint16_t dstNzNStride, uint16_t dstNzMatrixStride) {  \
    aicsim::intrinsics::CopyToFractals(#name, aicsim::isa::ElementType::type, dst, src,          \
                                       {ndNum, nValue, dValue, srcNdMatrixStride, srcDValue,     \
                                        dstNzC0Stride, dstNzNStride, dstNzMatrixStride});        \
  }                                                                                              \
  inline void name(void* dst, const void* src, uint64_t xm, uint64_t xt) {                       \
    using aicsim::intrinsics::Field;                                                             \
    name(dst, src, Field<3, 0>(xm), Field<15, 4>(xm), Field<31, 16>(xm), Field<47, 32>(xm),      \
         Field<63, 48>(xm), Field<15, 0>(xt), Field<31, 16>(xt), Field<47, 32>(xt),              \
         Field<63, 48>(xt));                                                                     \
  }
AICSIM_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b8, kU8)
AICSIM_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b16, kU16)
AICSIM_ND2NZ(copy_gm_to_cbuf_multi_nd2nz_b32s, kU32)
#undef AICSIM_ND2NZ

// Choosing a type is what turns atomics on.
#define AICSIM_ATOMIC(name, Set, value) \
  inline void name() { aicsim::intrinsics::Set(aicsim::isa::value); }
AICSIM_ATOMIC(set_atomic_none, SetAtomicOperation, AtomicOp::kNone)
AICSIM_ATOMIC(set_atomic_add, SetAtomicOperation, AtomicOp::kAdd)
AICSIM_ATOMIC(set_atomic_max, SetAtomicOperation, AtomicOp::kMax)
AICSIM_ATOMIC(set_atomic_min, SetAtomicOperation, AtomicOp::kMin)
AICSIM_ATOMIC(set_atomic_f32, SetAtomicType, ElementType::kF32)
AICSIM_ATOMIC(set_atomic_f16, SetAtomicType, ElementType::kF16)
AICSIM_ATOMIC(set_atomic_bf16, SetAtomicType, ElementType::kBf16)
AICSIM_ATOMIC(set_atomic_s32, SetAtomicType, ElementType::kI32)
AICSIM_ATOMIC(set_atomic_s16, SetAtomicType, ElementType::kI16)
AICSIM_ATOMIC(set_atomic_s8, SetAtomicType, ElementType::kI8)
#undef AICSIM_ATOMIC

inline void set_mov_pad_val(uint64_t bits) { aicsim::intrinsics::SetCopyPadding(bits); }
