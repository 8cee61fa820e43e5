// The cube's arithmetic on fractals in host memory, with the same bytes on every host.
#pragma once

#include <cstddef>

#include "isa/cube/fractal.h"
#include "isa/cube/load_scales.h"

namespace aicsim::isa {

// Rounds fp32 inputs to nearest at fewer mantissa bits.
struct InputRounding {
  uint8_t dropped_bits = 0;
  bool ties_toward_zero = false;  // Else to even.
};

// The e8m0 scales of the rows of A or the columns of B.
struct Scales {
  const uint8_t* codes = nullptr;  // Null unless the product is an MX one.
  size_t line_fractal_step = 0;
  size_t pair_step = kScaleFractalBytes;

  // `group` counts the scales along k.
  const uint8_t& At(size_t line, size_t group) const {
    return codes[line / kFractalRows * line_fractal_step +
                 line % kFractalRows * kScalesPerFractalLine +
                 group / kScalesPerFractalLine * pair_step + group % kScalesPerFractalLine];
  }
};

// C = initial + A B. Float products are added one by one in ascending k, each with one rounding.
// Integer products are added exactly, and their sum is added to the initial value with saturation.
// Rows and columns of C beyond m and n, within its last fractals, may be overwritten.
struct Product {
  ElementType type = ElementType::kF16;  // i8, or any float but e8m0.
  ElementType b_type = type;             // Narrow floats of one width may differ.
  InputRounding rounding;
  uint32_t m = 0;
  uint32_t n = 0;
  uint32_t k = 0;
  const std::byte* a = nullptr;
  FractalSteps a_steps;
  const std::byte* b = nullptr;  // zN of its transpose.
  size_t b_k_step = 0;
  std::byte* c = nullptr;
  size_t c_column_step = 0;  // Bytes between columns of fractals; rows are 64 bytes apart.
  const std::byte* initial = nullptr;  // May be C itself.
  size_t initial_row_step = 0;
  size_t initial_column_step = 0;
  Scales a_scales;
  Scales b_scales;
};

void Multiply(const Product& product);

}  // namespace aicsim::isa
