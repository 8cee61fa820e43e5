// Tiles from L1 to L0A, L0B and the bias table, in the fractal order that Mmad reads.
// A and B are described alike: `x` is the operand's own axis, M for A and N for B.
#pragma once

#include "kernel_operator.h"
#include "kernels/gemm/tile/tensors.h"

namespace aicsim::gemm {

template <class T>
struct L1Tile {
  AscendC::LocalTensor<T> data;
  uint32_t pitch = 0;       // The rows in a strip, a multiple of 16 (transposed: of kC0 too).
  bool transposed = false;  // Stored as K by X: a column-major A or a row-major B.
};

// A part of an L1 tile that starts on a fractal.
struct Window {
  uint32_t x_begin = 0;
  uint32_t k_begin = 0;
  uint32_t x = 0;  // As PaddedExtent gives it.
  uint32_t k = 0;  // Exact.
};

namespace detail {

template <class T>
inline constexpr uint32_t kFractal = kFractalRows * kC0<T>;

template <class T>
__aicore__ inline uint32_t Origin(const L1Tile<T>& tile, const Window& window) {
  return tile.transposed ? window.x_begin * tile.pitch + window.k_begin * kC0<T>
                         : window.k_begin * tile.pitch + window.x_begin * kC0<T>;
}

// A load of 2201 walks one line of fractals. Steps are in elements, strides in fractals.
struct Lines {
  uint32_t count;
  uint32_t length;
  uint32_t src_stride;
  uint32_t src_step;
};

template <class T>
__aicore__ inline void LoadLines(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                 const Window& window, const Lines& lines) {
  AscendC::LoadData2DParams params;
  params.repeatTimes = lines.length;
  params.srcStride = lines.src_stride;
  params.ifTranspose = src.transposed;
  const uint32_t origin = Origin(src, window);
  for (uint32_t i = 0; i < lines.count; ++i) {
    AscendC::LoadData(dst[i * lines.length * kFractal<T>], src.data[origin + i * lines.src_step],
                      params);
  }
}

// The same in squares of several narrow fractals, which land in one line or in a line each.
template <class T>
__aicore__ inline void TransposeSquares(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                        const Window& window, const Lines& lines, bool line_each) {
  constexpr uint32_t kFractals = kC0<T> / kFractalRows;
  AscendC::LoadData2dTransposeParams params;
  params.repeatTimes = lines.length;
  params.srcStride = lines.src_stride;
  params.dstGap = line_each ? 0 : kFractals - 1;
  params.dstFracGap = line_each ? lines.length - 1 : 0;
  const uint32_t origin = Origin(src, window);
  for (uint32_t i = 0; i < lines.count; ++i) {
    AscendC::LoadDataWithTranspose(dst[kFractals * i * lines.length * kFractal<T>],
                                   src.data[origin + i * lines.src_step], params);
  }
}

// Only the convolution load transposes zN data of 32 bits. To it the tile is an image one pixel
// high, with the stored rows as pixels and the stored columns as channels.
template <class T>
__aicore__ inline void LoadAsImage(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                   const Window& window, bool transpose) {
  AscendC::LoadData3DParamsV2<T> params;
  params.l1H = 1;
  params.l1W = src.pitch;
  params.mStartPt = src.transposed ? window.k_begin : window.x_begin;
  params.mExtension = src.transposed ? RoundUp(window.k, kFractalRows) : window.x;
  params.kExtension = src.transposed ? window.x : RoundUp(window.k, kC0<T>);
  params.channelSize = params.kExtension;
  params.enTranspose = transpose;
  const uint32_t first_column = src.transposed ? window.x_begin : window.k_begin;
  AscendC::LoadData(dst, src.data[first_column * src.pitch], params);
}

// On 3510 both buffers hold the zN form of X by K, and one load fills either.
template <class T>
__aicore__ inline AscendC::LoadData2DParamsV2 WindowParams(const L1Tile<T>& src,
                                                           const Window& window) {
  AscendC::LoadData2DParamsV2 params;
  const uint32_t rows = src.transposed ? PaddedExtent(window.k, kBits<T>, true) : window.x;
  params.mStep = rows / kFractalRows;
  params.kStep = CeilDiv(src.transposed ? window.x : window.k, kC0<T>);
  params.srcStride = src.pitch / kFractalRows;
  params.dstStride = window.x / kFractalRows;
  params.ifTranspose = src.transposed;
  return params;
}

template <class T>
__aicore__ inline void LoadWindow(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                  const Window& window) {
  AscendC::LoadData(dst, src.data[Origin(src, window)], WindowParams(src, window));
}

// L0A is zZ: a line of fractals runs along K.
template <class T>
__aicore__ inline void LoadLinesOfA(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                    const Window& window) {
  if constexpr (sizeof(T) == 4) {
    LoadAsImage(dst, src, window, src.transposed);
  } else {
    const uint32_t length = CeilDiv(window.k, kC0<T>);
    if (!src.transposed) {
      LoadLines(dst, src, window,
                {window.x / kFractalRows, length, src.pitch / kFractalRows, kFractal<T>});
      return;
    }
    const Lines lines{window.x / kC0<T>, length, 1, src.pitch * kC0<T>};
    if constexpr (sizeof(T) == 1) {
      TransposeSquares(dst, src, window, lines, true);
    } else {
      LoadLines(dst, src, window, lines);
    }
  }
}

// L0B is nZ: a line of fractals runs along N.
template <class T>
__aicore__ inline void LoadLinesOfB(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                    const Window& window) {
  const uint32_t count = CeilDiv(window.k, kC0<T>);
  if (!src.transposed) {
    constexpr uint32_t kMaxRepeats = 255;
    const uint32_t length = window.x / kFractalRows;
    const bool one_line = window.x == src.pitch && count * length <= kMaxRepeats;
    LoadLines(dst, src, window,
              {one_line ? 1 : count, one_line ? count * length : length, 1, src.pitch * kC0<T>});
  } else if constexpr (sizeof(T) == 4) {
    LoadAsImage(dst, src, window, false);  // Into L0B it transposes unasked.
  } else {
    const Lines lines{count, window.x / kC0<T>, src.pitch / kC0<T>, kC0<T> * kC0<T>};
    if constexpr (sizeof(T) == 1) {
      TransposeSquares(dst, src, window, lines, false);
    } else {
      LoadLines(dst, src, window, lines);
    }
  }
}

}  // namespace detail

template <isa::Arch kArch = kCompiledArch, class T>
__aicore__ inline void CopyL1ToL0A(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                   const Window& window) {
  if constexpr (!CapabilitiesOf(kArch).cube.window_loads) {
    detail::LoadLinesOfA(dst, src, window);
  } else {
    detail::LoadWindow(dst, src, window);
  }
}

template <isa::Arch kArch = kCompiledArch, class T>
__aicore__ inline void CopyL1ToL0B(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                   const Window& window) {
  if constexpr (!CapabilitiesOf(kArch).cube.window_loads) {
    detail::LoadLinesOfB(dst, src, window);
  } else {
    detail::LoadWindow(dst, src, window);
  }
}

// On 2201, one convolution load in place of a 2D load for each line of fractals. Into L0B it needs
// a tile that is stored transposed, and it transposes no 8-bit data.
template <class T>
__aicore__ inline void CopyL1ToL0AsImage(const AscendC::LocalTensor<T>& dst, const L1Tile<T>& src,
                                         const Window& window, bool to_l0a) {
  detail::LoadAsImage(dst, src, window, to_l0a && src.transposed);
}

// A 4:2 sparse B, stored N by K. The window counts the terms that are kept. `index` has two bits
// for each of them, in the same order.
__aicore__ inline void CopySparseL1ToL0B(const AscendC::LocalTensor<int8_t>& dst,
                                         const L1Tile<int8_t>& src,
                                         const AscendC::LocalTensor<uint8_t>& index,
                                         const Window& window) {
  constexpr uint32_t kIndicesPerByte = 4;
  AscendC::LoadData2DParams params;
  params.repeatTimes = window.x / kFractalRows;
  for (uint32_t k = 0; k < window.k; k += kC0<int8_t>) {
    const uint32_t from = detail::Origin(src, window) + k * src.pitch;
    AscendC::LoadDataWithSparse(dst[k * window.x], src.data[from], index[from / kIndicesPerByte],
                                params);
  }
}

// Widens a 16-bit bias on the way. Reads whole 64-byte blocks of L1.
template <isa::Arch kArch = kCompiledArch, class Wide, class T>
__aicore__ inline void CopyL1ToBiasTable(const AscendC::LocalTensor<Wide>& dst,
                                         const AscendC::LocalTensor<T>& src, uint32_t count) {
  constexpr uint32_t kUnitsPerPair = 2 * kBlockBytes / CapabilitiesOf(kArch).cube.bias_unit_bytes;
  const uint32_t pairs = CeilDiv(count, 2 * kC0<T>);
  AscendC::DataCopy(dst, src, AscendC::DataCopyParams(1, pairs * kUnitsPerPair, 0, 0));
}

}  // namespace aicsim::gemm
