// The intrinsics that load fractals into L0A, L0B and L1, and the registers that they read.
#pragma once

#include <cstdint>

#include "kernels/api/ascendc/narrow_types.h"
#include "kernels/api/intrinsics/transfer.h"

namespace __cce_scalar {  // NOLINT(bugprone-reserved-identifier)
enum addr_cal_mode_t : uint8_t { inc, dec };
}  // namespace __cce_scalar

// A bare `dec` would clash with std::dec.
using __cce_scalar::addr_cal_mode_t;
using __cce_scalar::inc;

namespace aicsim::intrinsics {

// Loads move bits, so only the width of a type matters.
template <class T>
constexpr isa::ElementType WidthOf() {
  constexpr auto kBytes = sizeof(std::conditional_t<std::is_void_v<T>, char, T>);
  static_assert(kBytes <= 4, "this intrinsic takes 8-bit, 16-bit and 32-bit types");
  using enum isa::ElementType;
  return kBytes == 1 ? kU8 : kBytes == 2 ? kU16 : kU32;
}

struct Fractals {
  uint16_t start;
  uint8_t repeats;
  uint16_t src_stride;
  uint16_t dst_gap;
};

constexpr Fractals UnpackFractals(uint64_t config) {
  return {Field<15, 0>(config), Field<23, 16>(config), Field<39, 24>(config),
          Field<59, 44>(config)};
}

struct Window {
  uint16_t k_extension;
  uint16_t m_extension;
  uint16_t k_start;
  uint16_t m_start;
  uint8_t stride_w;
  uint8_t stride_h;
  uint8_t filter_w;
  uint8_t filter_h;
  uint8_t dilation_w;
  uint8_t dilation_h;
  bool wide_filter;
  bool tall_filter;
  bool transpose;
  bool right_map;
  uint16_t channels;
};

AICSIM_USES(cube)
void LoadFractals(Path path, isa::ElementType type, void* dst, const void* src, Fractals fractals,
                  bool transpose, addr_cal_mode_t mode, bool waits = false);
AICSIM_USES(cube)
void LoadSquares(Path path, isa::ElementType type, void* dst, const void* src, Fractals squares,
                 bool backwards, uint16_t dst_fractal_gap);
AICSIM_USES(cube) void LoadSparse(void* dst, const void* sources, uint16_t start, uint8_t repeats);
AICSIM_USES(cube)
void LoadWindow(Path path, isa::ElementType type, void* dst, const void* src, const Window& window);
AICSIM_USES(cube)
void FillBlocks(const char* name, isa::Memory memory, isa::ElementType type, void* dst,
                uint64_t config, uint32_t bits, isa::ElementType value_type);

void SetFeatureMap(bool right, uint64_t config);
void SetWindowRepeat(uint64_t config);
void SetWindowPadding(uint64_t bits);
void SetL1Boundary(uint64_t bytes);

}  // namespace aicsim::intrinsics

// Each family takes the pointers' type and the element's. The 4-bit forms take any pointers.
#define AICSIM_TYPED(Family, name, ...) \
  Family(template <class T>, T, aicsim::intrinsics::WidthOf<T>(), name, __VA_ARGS__)
#define AICSIM_4_BIT(Family, name, ...) \
  Family(inline, void, aicsim::isa::ElementType::kI4, name, __VA_ARGS__)
#define AICSIM_PATH(name, to, from) {#name, aicsim::isa::Memory::to, aicsim::isa::Memory::from}

#define AICSIM_LOAD_FROM_GM(head, T, type, name, to)                                           \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,   \
                 uint16_t dstGap, uint8_t /*sid*/, bool hwWaitCtrl, addr_cal_mode_t mode) {    \
    aicsim::intrinsics::LoadFractals(AICSIM_PATH(name, to, kGm), type, dst, src,               \
                                     {baseIdx, repeat, srcStride, dstGap}, false, mode,        \
                                     hwWaitCtrl);                                              \
  }                                                                                            \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,   \
                 uint16_t dstGap, uint8_t sid, addr_cal_mode_t mode) {                         \
    name(dst, src, baseIdx, repeat, srcStride, dstGap, sid, false, mode);                      \
  }                                                                                            \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,   \
                 uint8_t sid) {                                                                \
    name(dst, src, baseIdx, repeat, srcStride, 0, sid, false, inc);                            \
  }                                                                                            \
  head void name(T* dst, const T* src, uint64_t config, addr_cal_mode_t mode = inc) {          \
    aicsim::intrinsics::LoadFractals(AICSIM_PATH(name, to, kGm), type, dst, src,               \
                                     aicsim::intrinsics::UnpackFractals(config), false, mode); \
  }
AICSIM_TYPED(AICSIM_LOAD_FROM_GM, load_gm_to_ca, kL0a)
AICSIM_TYPED(AICSIM_LOAD_FROM_GM, load_gm_to_cb, kL0b)
AICSIM_TYPED(AICSIM_LOAD_FROM_GM, load_gm_to_cbuf, kL1)
AICSIM_4_BIT(AICSIM_LOAD_FROM_GM, load_gm_to_ca_s4, kL0a)
AICSIM_4_BIT(AICSIM_LOAD_FROM_GM, load_gm_to_cb_s4, kL0b)
#undef AICSIM_LOAD_FROM_GM

// The forms of 3510 end in a bool, where the ones of as many parameters here end in the mode.
#define AICSIM_LOAD_FROM_L1(head, T, type, name, to)                                               \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,       \
                 uint16_t dstGap, uint8_t /*sid*/, bool hwWaitCtrl, bool transpose,                \
                 addr_cal_mode_t mode) {                                                           \
    aicsim::intrinsics::LoadFractals(AICSIM_PATH(name, to, kL1), type, dst, src,                   \
                                     {baseIdx, repeat, srcStride, dstGap}, transpose, mode,        \
                                     hwWaitCtrl);                                                  \
  }                                                                                                \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,       \
                 uint16_t dstGap, uint8_t sid, bool transpose, addr_cal_mode_t mode) {             \
    name(dst, src, baseIdx, repeat, srcStride, dstGap, sid, false, transpose, mode);               \
  }                                                                                                \
  head void name(T* dst, const T* src, uint16_t baseIdx, uint8_t repeat, uint16_t srcStride,       \
                 uint8_t sid, bool transpose) {                                                    \
    name(dst, src, baseIdx, repeat, srcStride, 0, sid, false, transpose, inc);                     \
  }                                                                                                \
  head void name(T* dst, const T* src, uint64_t config, bool transpose,                            \
                 addr_cal_mode_t mode = inc) {                                                     \
    aicsim::intrinsics::LoadFractals(AICSIM_PATH(name, to, kL1), type, dst, src,                   \
                                     aicsim::intrinsics::UnpackFractals(config), transpose, mode); \
  }
AICSIM_TYPED(AICSIM_LOAD_FROM_L1, load_cbuf_to_ca, kL0a)
AICSIM_TYPED(AICSIM_LOAD_FROM_L1, load_cbuf_to_cb, kL0b)
AICSIM_4_BIT(AICSIM_LOAD_FROM_L1, load_cbuf_to_ca_s4, kL0a)
AICSIM_4_BIT(AICSIM_LOAD_FROM_L1, load_cbuf_to_cb_s4, kL0b)
#undef AICSIM_LOAD_FROM_L1

// indexID and srcStride count squares, and the gaps fractals.
#define AICSIM_LOAD_TRANSPOSED(head, T, type, name, to)                                          \
  head void name(T* dst, const T* src, uint16_t indexID, uint8_t repeat, uint16_t srcStride,     \
                 uint16_t dstGap, bool addrMode, uint16_t dstFracGap) {                          \
    aicsim::intrinsics::LoadSquares(AICSIM_PATH(name, to, kL1), type, dst, src,                  \
                                    {indexID, repeat, srcStride, dstGap}, addrMode, dstFracGap); \
  }
AICSIM_TYPED(AICSIM_LOAD_TRANSPOSED, load_cbuf_to_ca_transpose, kL0a)
AICSIM_TYPED(AICSIM_LOAD_TRANSPOSED, load_cbuf_to_cb_transpose, kL0b)
AICSIM_4_BIT(AICSIM_LOAD_TRANSPOSED, load_cbuf_to_cb_transpose_s4, kL0b)
#undef AICSIM_LOAD_TRANSPOSED

#define AICSIM_IMAGE_TO_COLUMN(head, T, type, name, to)                                            \
  head void name(T* dst, const T* src, uint16_t stepK, uint16_t stepM, uint16_t posK,              \
                 uint16_t posM, uint8_t strideW, uint8_t strideH, uint8_t Wk, uint8_t Hk,          \
                 uint8_t dilationW, uint8_t dilationH, bool filterW, bool filterH, bool transpose, \
                 bool fmatrixCtrl, uint16_t sizeChannel) {                                         \
    aicsim::intrinsics::LoadWindow(                                                                \
        AICSIM_PATH(name, to, kL1), type, dst, src,                                                \
        {stepK, stepM, posK, posM, strideW, strideH, Wk, Hk, dilationW, dilationH, filterW,        \
         filterH, transpose, fmatrixCtrl, sizeChannel});                                           \
  }                                                                                                \
  head void name(T* dst, const T* src, uint64_t xm, uint64_t xt) {                                 \
    using aicsim::intrinsics::Field;                                                               \
    name(dst, src, Field<15, 0>(xm), Field<31, 16>(xm), Field<47, 32>(xm), Field<63, 48>(xm),      \
         Field<5, 0>(xt), Field<11, 6>(xt), Field<19, 12>(xt), Field<27, 20>(xt),                  \
         Field<35, 28>(xt), Field<43, 36>(xt), Field<44, 44>(xt), Field<45, 45>(xt),               \
         Field<46, 46>(xt), Field<47, 47>(xt), Field<63, 48>(xt));                                 \
  }
AICSIM_TYPED(AICSIM_IMAGE_TO_COLUMN, img2colv2_cbuf_to_ca, kL0a)
AICSIM_TYPED(AICSIM_IMAGE_TO_COLUMN, img2colv2_cbuf_to_cb, kL0b)
AICSIM_4_BIT(AICSIM_IMAGE_TO_COLUMN, img2colv2_cbuf_to_ca_s4, kL0a)
#undef AICSIM_IMAGE_TO_COLUMN
#undef AICSIM_PATH
#undef AICSIM_4_BIT
#undef AICSIM_TYPED

// The low half of `src` is the address of the values, and the high half that of their indices.
inline void load_cbuf_to_cb_sp(int8_t* dst, const int8_t* src, uint16_t startID, uint8_t repeat) {
  aicsim::intrinsics::LoadSparse(dst, src, startID, repeat);
}
inline void load_cbuf_to_cb_sp(int8_t* dst, const int8_t* src, uint64_t config) {
  using namespace aicsim::intrinsics;
  LoadSparse(dst, src, Field<15, 0>(config), Field<23, 16>(config));
}

// Each element takes the value's bits, with no conversion.
#define AICSIM_FILL(name, memory, Value, Bits)                                \
  template <class T>                                                          \
  void name(T* dst, int64_t config, Value value) {                            \
    using namespace aicsim::intrinsics;                                       \
    FillBlocks(#name, aicsim::isa::Memory::memory, WidthOf<T>(), dst, config, \
               __builtin_bit_cast(Bits, value), WidthOf<Bits>());             \
  }
#define AICSIM_FILLS(name, memory)                   \
  AICSIM_FILL(name, memory, half, uint16_t)          \
  AICSIM_FILL(name, memory, uint32_t, uint32_t)      \
  AICSIM_FILL(name##_h, memory, half, uint16_t)      \
  AICSIM_FILL(name##_ui, memory, uint32_t, uint32_t) \
  AICSIM_FILL(name##_bf16, memory, bfloat16_t, uint16_t)
AICSIM_FILLS(create_ca_matrix, kL0a)
AICSIM_FILLS(create_cb_matrix, kL0b)
AICSIM_FILLS(create_cbuf_matrix, kL1)
#undef AICSIM_FILLS
#undef AICSIM_FILL

inline void set_fmatrix(uint64_t config) { aicsim::intrinsics::SetFeatureMap(false, config); }
inline void set_fmatrix_b(uint64_t config) { aicsim::intrinsics::SetFeatureMap(true, config); }
inline void set_l3d_rpt(uint64_t config) { aicsim::intrinsics::SetWindowRepeat(config); }
inline void set_padding(uint64_t bits) { aicsim::intrinsics::SetWindowPadding(bits); }
inline void set_l1_3d_size(uint64_t bytes) { aicsim::intrinsics::SetL1Boundary(bytes); }
