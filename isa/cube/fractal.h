// The sizes of fractals. An input fractal is 16 rows of 32 bytes; one in L0C is 16 x 16 words.
#pragma once

#include <cstdint>

#include "isa/element_type.h"
#include "isa/target.h"

namespace aicsim::isa {

inline constexpr uint32_t kResultColumns = 16;
inline constexpr uint32_t kResultRowBytes = kResultColumns * 4;
inline constexpr uint32_t kResultFractalBytes = kFractalRows * kResultRowBytes;

// Of MX scales.
inline constexpr uint32_t kTermsPerScale = 32;
inline constexpr uint32_t kScalesPerFractalLine = 2;
inline constexpr uint32_t kTermsPerScaleFractal = kTermsPerScale * kScalesPerFractalLine;
inline constexpr uint32_t kScaleFractalBytes = kFractalRows * kScalesPerFractalLine;

// Elements in one row of an input fractal.
constexpr uint32_t C0(ElementType type) { return kBlockBytes * 8 / Bits(type); }

// The smallest square of whole fractals, which is what the hardware transposes. Its fractals lie
// below each other for narrow types and beside each other for 32-bit ones.
struct Square {
  uint32_t down;
  uint32_t across;

  constexpr uint32_t fractals() const { return down * across; }
};

constexpr Square SquareOf(ElementType type) {
  return Bits(type) >= 32 ? Square{1, 2} : Square{C0(type) / kFractalRows, 1};
}

// Bytes from a fractal of a matrix to the one below it, and to the one on its right.
struct FractalSteps {
  int64_t down = 0;
  int64_t across = 0;

  constexpr int64_t At(int64_t row, int64_t column) const { return row * down + column * across; }
};

}  // namespace aicsim::isa
