// The copies of 3510 between GM, UB and L1, and the registers that they read.
#pragma once

#include <cstdint>

#include "kernels/api/intrinsics/cube_load.h"
#include "kernels/api/intrinsics/transfer.h"

namespace aicsim::intrinsics {

// All in bytes. Strides run from start to start.
struct StridedBursts {
  uint32_t count;
  uint32_t length;
  uint64_t src_stride;
  uint64_t dst_stride;
  uint8_t l2_control;
};

struct BurstPadding {
  uint8_t left = 0;  // Elements.
  uint8_t right = 0;
  bool constant = false;
};

// The strides are bytes.
struct SourceMatrices {
  bool column_major;
  uint64_t line_stride;
  uint8_t l2_control;
  uint16_t rows;
  uint32_t columns;
  uint64_t matrix_stride;
  bool small_c0;
};

struct NdDmaShape {
  uint32_t sizes[5];
  uint8_t left_padding;
  uint8_t right_padding;
  bool constant_padding;
  uint8_t l2_control;
};

AICSIM_USES(vector)
void CopyStridedOnVectorCore(Path path, isa::ElementType type, void* dst, const void* src,
                             StridedBursts bursts, BurstPadding padding = {});
AICSIM_USES(cube)
void CopyStridedToL1(isa::ElementType type, void* dst, const void* src, StridedBursts bursts,
                     BurstPadding padding);
// Here all count 32 bytes, and the strides are gaps.
AICSIM_USES(cube)
void CopyBlocksToL1(void* dst, const void* src, StridedBursts blocks, uint8_t pad_mode);
AICSIM_USES(cube) void CopyL1ToUb(void* dst, const void* src, bool sub_block, Bursts bursts);
AICSIM_USES(cube)
void CopyMatricesToL1(const char* name, isa::ElementType type, void* dst, const void* src,
                      SourceMatrices matrices);
AICSIM_USES(vector)
void CopyDimensions(const char* name, isa::ElementType type, void* dst, const void* src,
                    const NdDmaShape& shape);

enum class LoopedPath : uint8_t { kGmToUb, kUbToGm, kGmToL1 };

void SetLoopSizes(LoopedPath path, uint64_t config);
void SetLoopStrides(LoopedPath path, bool outer, uint64_t config);
void SetL1Padding(uint64_t bits);
void SetNzLayout(uint64_t config);
void SetNdDmaStrides(int dimension, uint64_t config);
void SetNdDmaPaddings(uint64_t config);
void SetNdDmaPadValue(uint64_t bits);

}  // namespace aicsim::intrinsics

#define AICSIM_PATH(name, to, from) {#name, aicsim::isa::Memory::to, aicsim::isa::Memory::from}

// A stride on chip that equals lenBurst packs the bursts, and pads only the last.
template <class T>
void copy_gm_to_ubuf_align_v2(T* dst, const void* src, uint8_t /*sid*/, uint32_t nBurst,
                              uint32_t lenBurst, uint8_t leftPaddingCount,
                              uint8_t rightPaddingCount, bool constantPaddingCtl,
                              uint8_t l2CacheCtl, uint64_t burstSrcStride,
                              uint32_t burstDstStride) {
  using namespace aicsim::intrinsics;
  CopyStridedOnVectorCore(AICSIM_PATH(copy_gm_to_ubuf_align_v2, kUb, kGm), WidthOf<T>(), dst, src,
                          {nBurst, lenBurst, burstSrcStride, burstDstStride, l2CacheCtl},
                          {leftPaddingCount, rightPaddingCount, constantPaddingCtl});
}

template <class T>
void copy_gm_to_cbuf_align_v2(T* dst, const void* src, uint8_t /*sid*/, uint32_t nBurst,
                              uint32_t lenBurst, uint8_t leftPaddingCount,
                              uint8_t rightPaddingCount, bool dataSelectBit, uint8_t l2CacheCtl,
                              uint64_t burstSrcStride, uint32_t burstDstStride) {
  using namespace aicsim::intrinsics;
  CopyStridedToL1(WidthOf<T>(), dst, src,
                  {nBurst, lenBurst, burstSrcStride, burstDstStride, l2CacheCtl},
                  {leftPaddingCount, rightPaddingCount, dataSelectBit});
}

inline void copy_ubuf_to_gm_align_v2(void* dst, const void* src, uint8_t /*sid*/, uint32_t nBurst,
                                     uint32_t lenBurst, uint8_t l2CacheCtl, uint64_t burstDstStride,
                                     uint32_t burstSrcStride) {
  aicsim::intrinsics::CopyStridedOnVectorCore(
      AICSIM_PATH(copy_ubuf_to_gm_align_v2, kGm, kUb), aicsim::isa::ElementType::kU8, dst, src,
      {nBurst, lenBurst, burstSrcStride, burstDstStride, l2CacheCtl});
}

// From here to the matrices, lengths and gaps count 32 bytes.
inline void copy_gm_to_cbuf_v2(void* dst, const void* src, uint8_t /*sid*/, uint32_t nBurst,
                               uint32_t lenBurst, uint8_t padFuncMode, uint8_t l2CacheCtl,
                               uint64_t srcGap, uint32_t dstGap) {
  aicsim::intrinsics::CopyBlocksToL1(dst, src, {nBurst, lenBurst, srcGap, dstGap, l2CacheCtl},
                                     padFuncMode);
}

inline void copy_ubuf_to_ubuf(void* dst, const void* src, uint16_t nBurst, uint16_t lenBurst,
                              uint16_t srcGap, uint16_t dstGap) {
  copy_ubuf_to_ubuf(dst, src, 0, nBurst, lenBurst, srcGap, dstGap);
}

inline void copy_ubuf_to_cbuf(void* dst, const void* src, uint8_t /*sid*/, uint16_t nBurst,
                              uint16_t lenBurst, uint16_t srcGap, uint16_t dstGap) {
  aicsim::intrinsics::CopyOnVectorCore(AICSIM_PATH(copy_ubuf_to_cbuf, kL1, kUb), dst, src,
                                       {nBurst, lenBurst, srcGap, dstGap});
}

inline void copy_cbuf_to_ubuf(void* dst, const void* src, bool subBlockId, uint16_t nBurst,
                              uint16_t lenBurst, uint16_t srcGap, uint16_t dstGap) {
  aicsim::intrinsics::CopyL1ToUb(dst, src, subBlockId, {nBurst, lenBurst, srcGap, dstGap});
}
#undef AICSIM_PATH

// set_mte2_nz_para gives the number of matrices and the target's strides.
#define AICSIM_TO_NZ(name, column_major)                                                           \
  template <class T>                                                                               \
  void name(T* dst, const void* src, uint8_t /*sid*/, uint64_t loop1SrcStride, uint8_t l2CacheCtl, \
            uint16_t nValue, uint32_t dValue, uint64_t loop4SrcStride, bool smallc0En) {           \
    aicsim::intrinsics::CopyMatricesToL1(                                                          \
        #name, aicsim::intrinsics::WidthOf<T>(), dst, src,                                         \
        {column_major, loop1SrcStride, l2CacheCtl, nValue, dValue, loop4SrcStride, smallc0En});    \
  }
AICSIM_TO_NZ(copy_gm_to_cbuf_multi_nd2nz, false)
AICSIM_TO_NZ(copy_gm_to_cbuf_multi_dn2nz, true)
#undef AICSIM_TO_NZ

#define AICSIM_NDDMA(name, type)                                                                   \
  inline void name(void* dst, const void* src, uint8_t /*sid*/, uint32_t loop0Size,                \
                   uint32_t loop1Size, uint32_t loop2Size, uint32_t loop3Size, uint32_t loop4Size, \
                   uint8_t loop0LpCount, uint8_t loop0RpCount, bool constantPaddingCtl,            \
                   uint8_t l2CacheCtl) {                                                           \
    aicsim::intrinsics::CopyDimensions(#name, aicsim::isa::ElementType::type, dst, src,            \
                                       {{loop0Size, loop1Size, loop2Size, loop3Size, loop4Size},   \
                                        loop0LpCount,                                              \
                                        loop0RpCount,                                              \
                                        constantPaddingCtl,                                        \
                                        l2CacheCtl});                                              \
  }
AICSIM_NDDMA(nddma_out_to_ub_b8, kU8)
AICSIM_NDDMA(nddma_out_to_ub_b16, kU16)
AICSIM_NDDMA(nddma_out_to_ub_b32, kU32)
#undef AICSIM_NDDMA

// The simulated NDDMA has no cache to go stale: it always reads GM.
inline void nd_dma_dci() {}

#define AICSIM_LOOPS(way, path)                                                     \
  inline void set_loop_size_##way(uint64_t config) {                                \
    aicsim::intrinsics::SetLoopSizes(aicsim::intrinsics::LoopedPath::path, config); \
  }                                                                                 \
  inline void set_loop1_stride_##way(uint64_t config) {                             \
    using namespace aicsim::intrinsics;                                             \
    SetLoopStrides(LoopedPath::path, false, config);                                \
  }                                                                                 \
  inline void set_loop2_stride_##way(uint64_t config) {                             \
    using namespace aicsim::intrinsics;                                             \
    SetLoopStrides(LoopedPath::path, true, config);                                 \
  }
AICSIM_LOOPS(outtoub, kGmToUb)
AICSIM_LOOPS(ubtoout, kUbToGm)
AICSIM_LOOPS(outtol1, kGmToL1)
#undef AICSIM_LOOPS

inline void set_pad_val_outtoub(uint64_t bits) { set_mov_pad_val(bits); }
inline void set_pad_val_outtol1(uint64_t bits) { aicsim::intrinsics::SetL1Padding(bits); }
inline void set_mte2_nz_para(uint64_t config) { aicsim::intrinsics::SetNzLayout(config); }

inline void set_loop0_stride_nddma(uint64_t word) { aicsim::intrinsics::SetNdDmaStrides(0, word); }
inline void set_loop1_stride_nddma(uint64_t word) { aicsim::intrinsics::SetNdDmaStrides(1, word); }
inline void set_loop2_stride_nddma(uint64_t word) { aicsim::intrinsics::SetNdDmaStrides(2, word); }
inline void set_loop3_stride_nddma(uint64_t word) { aicsim::intrinsics::SetNdDmaStrides(3, word); }
inline void set_loop4_stride_nddma(uint64_t word) { aicsim::intrinsics::SetNdDmaStrides(4, word); }
inline void set_pad_cnt_nddma(uint64_t config) { aicsim::intrinsics::SetNdDmaPaddings(config); }
inline void set_pad_val_nddma(uint64_t bits) { aicsim::intrinsics::SetNdDmaPadValue(bits); }
