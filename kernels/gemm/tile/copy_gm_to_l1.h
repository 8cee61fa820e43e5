// Tiles from GM to L1. In L1 a tile is always the zN form of the matrix as stored, with
// `l1_pitch` rows in each strip. No copy reads past the tile's own elements in an ND matrix.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/tile/tensors.h"

namespace aicsim::gemm {
namespace detail {

inline constexpr uint64_t kMaxShortField = 65535;

template <class T>
__aicore__ inline void CopyNdToL1(const AscendC::LocalTensor<T>& dst, uint32_t l1_pitch,
                                  const AscendC::GlobalTensor<T>& src, uint64_t pitch,
                                  uint32_t rows, uint32_t cols) {
  AscendC::Nd2NzParams params;
  params.ndNum = 1;
  params.dValue = cols;
  params.dstNzC0Stride = l1_pitch;
  params.dstNzNStride = 1;
  if (sizeof(params.srcDValue) > sizeof(uint16_t) || pitch <= kMaxShortField) {
    params.nValue = rows;
    params.srcDValue = pitch;
    AscendC::DataCopy(dst, src, params);
    return;
  }
  // The pitch does not fit its field, so each row is a matrix of its own.
  params.nValue = 1;
  params.srcDValue = cols;
  for (uint32_t row = 0; row < rows; ++row) {
    AscendC::DataCopy(dst[row * kC0<T>], src[row * pitch], params);
  }
}

template <class T>
__aicore__ inline void CopyNzToL1(const AscendC::LocalTensor<T>& dst, uint32_t l1_pitch,
                                  const AscendC::GlobalTensor<T>& src, uint64_t pitch,
                                  uint32_t rows, uint32_t cols) {
  const uint32_t strips = CeilDiv(cols, kC0<T>);
  if (pitch - rows <= kMaxShortField) {
    AscendC::DataCopy(dst, src,
                      AscendC::DataCopyParams(strips, rows, pitch - rows, l1_pitch - rows));
    return;
  }
  for (uint32_t strip = 0; strip < strips; ++strip) {
    AscendC::DataCopy(dst[strip * l1_pitch * kC0<T>], src[strip * pitch * kC0<T>],
                      AscendC::DataCopyParams(1, rows, 0, 0));
  }
}

// ND2NZ moves 4-bit elements as bytes. An NZ pitch counts rows.
constexpr Layout InPairs(Layout layout) {
  if (layout.format != Format::kNz) layout.pitch /= 2;
  return layout;
}

}  // namespace detail

// `src` is the tile's first element. A tile of a BlockND matrix lies within one block.
template <class T>
__aicore__ inline void CopyGmToL1(const AscendC::LocalTensor<T>& dst, uint32_t l1_pitch,
                                  const AscendC::GlobalTensor<T>& src, const Layout& layout,
                                  uint32_t rows, uint32_t cols) {
  if constexpr (ascendc::kIsFourBits<T>) {
    CopyGmToL1(dst.template ReinterpretCast<int8_t>(), l1_pitch,
               src.template ReinterpretCast<int8_t>(), detail::InPairs(layout), rows, cols / 2);
  } else if (layout.format == Format::kNz) {
    detail::CopyNzToL1(dst, l1_pitch, src, layout.pitch, rows, cols);
  } else {
    detail::CopyNdToL1(dst, l1_pitch, src, layout.pitch, rows, cols);
  }
}

// The same for an ND tile of few rows, with one plain strided copy per row.
template <class T>
__aicore__ inline void CopyGmToL1ByRow(const AscendC::LocalTensor<T>& dst, uint32_t l1_pitch,
                                       const AscendC::GlobalTensor<T>& src, const Layout& layout,
                                       uint32_t rows, uint32_t cols) {
  if constexpr (ascendc::kIsFourBits<T>) {
    return CopyGmToL1ByRow(dst.template ReinterpretCast<int8_t>(), l1_pitch,
                           src.template ReinterpretCast<int8_t>(), detail::InPairs(layout), rows,
                           cols / 2);
  }
  const uint32_t strips = cols / kC0<T>;
  const AscendC::DataCopyParams params(strips, 1, 0, l1_pitch - 1);
  for (uint32_t row = 0; strips > 0 && row < rows; ++row) {
    AscendC::DataCopy(dst[row * kC0<T>], src[row * layout.pitch], params);
  }
  // A plain copy moves whole blocks only.
  const uint32_t done = strips * kC0<T>;
  if (done < cols) {
    detail::CopyNdToL1(dst[done * l1_pitch], l1_pitch, src[done], layout.pitch, rows, cols - done);
  }
}

// A vector of any length, such as a bias.
template <class T>
__aicore__ inline void CopyVectorGmToL1(const AscendC::LocalTensor<T>& dst,
                                        const AscendC::GlobalTensor<T>& src, uint32_t count) {
  detail::CopyNdToL1(dst, 1, src, count, 1, count);
}

}  // namespace aicsim::gemm
