// Shapes, and where a matrix's elements lie in GM. Host and kernel code share this file.
#pragma once

#include <cstdint>

#include "isa/arithmetic.h"
#include "isa/cube/fractal.h"
#include "isa/target.h"

namespace aicsim::gemm {

using isa::kBlockBytes;
using isa::kFractalBytes;
using isa::kFractalRows;

// The elements in one row of a fractal.
template <class T>
inline constexpr uint32_t kC0 = kBlockBytes / sizeof(T);

template <class T>
constexpr T Least(T a, T b) {
  return a < b ? a : b;
}

struct Shape {
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;

  // Spelled out, since host code may include this as C++17.
  constexpr bool operator==(const Shape& other) const {
    return m == other.m && n == other.n && k == other.k;
  }
};

// What an M or N extent takes in L0. Transposing 8-bit data works on two fractals at once, and
// 4-bit data on four.
constexpr uint32_t PaddedExtent(uint32_t extent, uint32_t element_bits, bool transposed) {
  const uint32_t unit =
      element_bits <= 8 && transposed ? 8 * kBlockBytes / element_bits : kFractalRows;
  return (extent + unit - 1) & ~(unit - 1);
}

// MX scales come in pairs along K.
inline constexpr uint32_t kTermsPerScalePair = isa::kTermsPerScaleFractal;
constexpr uint32_t ScalePairs(uint32_t k) { return CeilDiv(k, kTermsPerScalePair); }

enum class Format : uint8_t {
  kNd,       // Row after row.
  kBlockNd,  // ND blocks, themselves in row order.
  kNz,       // Strips of `width` columns, each holding `pitch` rows: the vendor's NZ, or zN.
};

// Rows and columns are those of the matrix as stored, so a column-major matrix is described by
// its transpose. Offsets and pitches count elements.
struct Layout {
  Format format = Format::kNd;
  uint64_t pitch = 0;
  uint32_t width = 0;   // Of a strip or block.
  uint32_t height = 0;  // Of a block.
  uint32_t blocks_per_row = 0;

  static constexpr Layout Nd(uint64_t pitch) { return {Format::kNd, pitch}; }
  static constexpr Layout Nz(uint64_t rows, uint32_t width) {
    return {Format::kNz, RoundUp(rows, kFractalRows), width};
  }

  constexpr uint64_t Offset(uint64_t row, uint64_t col) const {
    if (format == Format::kNd) return row * pitch + col;
    if (format == Format::kNz) return (col / width * pitch + row) * width + col % width;
    const uint64_t block = row / height * blocks_per_row + col / width;
    return (block * height + row % height) * pitch + col % width;
  }

  // The elements that a rows x cols matrix spans, padding included.
  constexpr uint64_t Span(uint64_t rows, uint64_t cols) const {
    if (format == Format::kNd) return rows * pitch;
    if (format == Format::kNz) return RoundUp(cols, width) * pitch;
    return RoundUp(rows, height) * blocks_per_row * pitch;
  }
};

}  // namespace aicsim::gemm
