// The loads of 3510, which move a rectangle of fractals, and the registers that they read.
#pragma once

#include <cstdint>

#include "kernels/api/intrinsics/cube_load.h"

namespace aicsim::intrinsics {

// In fractals.
struct Rectangle {
  uint32_t m_start;
  uint32_t k_start;
  uint16_t m_step;
  uint16_t k_step;
  int32_t src_stride;
  uint16_t dst_stride;
};

AICSIM_USES(cube)
void LoadRectangle(Path path, isa::ElementType type, void* dst, const void* src,
                   Rectangle rectangle, bool transpose);
// The source's stride comes from its register.
AICSIM_USES(cube)
void LoadRectangleFromGm(const char* name, isa::ElementType type, void* dst, const void* src,
                         Rectangle rectangle, uint8_t decompression, uint8_t l2_control);
AICSIM_USES(cube)
void LoadSpreadSquares(const char* name, isa::ElementType type, void* dst, const void* src,
                       Fractals squares, bool backwards, uint16_t dst_fractal_gap,
                       uint16_t src_fractal_gap);

void SetGmFractalStride(uint64_t stride);
void SetRightWindowRepeat(uint64_t config);
void SetRightWindowPadding(uint64_t config);

}  // namespace aicsim::intrinsics

// The 4-bit forms take any pointers.
#define AICSIM_BOTH_WIDTHS(Family, name, ...)                                                      \
  Family(template <class T>, T, aicsim::intrinsics::WidthOf<T>(), name __VA_OPT__(, ) __VA_ARGS__) \
      Family(inline, void, aicsim::isa::ElementType::kF4E2M1,                                      \
             name##_s4 __VA_OPT__(, ) __VA_ARGS__)

#define AICSIM_LOAD_FROM_L1(head, T, type, name, to)                                         \
  head void name(T* dst, const T* src, uint16_t mStartPosition, uint16_t kStartPosition,     \
                 uint8_t mStep, uint8_t kStep, int16_t srcStride, uint16_t dstStride,        \
                 bool transpose) {                                                           \
    aicsim::intrinsics::LoadRectangle(                                                       \
        {#name, aicsim::isa::Memory::to, aicsim::isa::Memory::kL1}, type, dst, src,          \
        {mStartPosition, kStartPosition, mStep, kStep, srcStride, dstStride}, transpose);    \
  }                                                                                          \
  head void name(T* dst, const T* src, uint64_t config0, uint64_t config1, bool transpose) { \
    using aicsim::intrinsics::Field;                                                         \
    name(dst, src, Field<15, 0>(config0), Field<31, 16>(config0), Field<39, 32>(config0),    \
         Field<47, 40>(config0), static_cast<int16_t>(config1), Field<31, 16>(config1),      \
         transpose);                                                                         \
  }
AICSIM_BOTH_WIDTHS(AICSIM_LOAD_FROM_L1, load_cbuf_to_ca, kL0a)
AICSIM_BOTH_WIDTHS(AICSIM_LOAD_FROM_L1, load_cbuf_to_cb, kL0b)
#undef AICSIM_LOAD_FROM_L1

#define AICSIM_LOAD_FROM_GM(head, T, type, name)                                             \
  head void name(T* dst, const T* src, uint32_t mStartPosition, uint32_t kStartPosition,     \
                 uint16_t dstStride, uint16_t mStep, uint16_t kStep, uint8_t /*sid*/,        \
                 uint8_t decompMode, uint8_t l2CacheCtl) {                                   \
    aicsim::intrinsics::LoadRectangleFromGm(                                                 \
        #name, type, dst, src, {mStartPosition, kStartPosition, mStep, kStep, 0, dstStride}, \
        decompMode, l2CacheCtl);                                                             \
  }
AICSIM_BOTH_WIDTHS(AICSIM_LOAD_FROM_GM, load_gm_to_cbuf_2dv2)
#undef AICSIM_LOAD_FROM_GM

// Unlike in the form without srcFracGap, indexID and srcStride count fractals.
#define AICSIM_LOAD_TRANSPOSED(head, T, type, name)                                          \
  head void name(T* dst, const T* src, uint16_t indexID, uint8_t repeat, uint16_t srcStride, \
                 uint16_t dstGap, bool addrMode, uint16_t dstFracGap, uint16_t srcFracGap) { \
    aicsim::intrinsics::LoadSpreadSquares(#name, type, dst, src,                             \
                                          {indexID, repeat, srcStride, dstGap}, addrMode,    \
                                          dstFracGap, srcFracGap);                           \
  }
AICSIM_BOTH_WIDTHS(AICSIM_LOAD_TRANSPOSED, load_cbuf_to_cb_transpose)
#undef AICSIM_LOAD_TRANSPOSED
#undef AICSIM_BOTH_WIDTHS

inline void set_mte2_src_para(uint64_t stride) { aicsim::intrinsics::SetGmFractalStride(stride); }
// An image load with fmatrixCtrl reads these two, and not set_l3d_rpt and set_padding.
inline void set_l3d_rpt_b(uint64_t config) { aicsim::intrinsics::SetRightWindowRepeat(config); }
inline void set_padding_b(uint64_t config) { aicsim::intrinsics::SetRightWindowPadding(config); }
