// The cube's arithmetic on fractals in host memory, with the same bytes on every host.
#pragma once

#include <cstddef>

#include "isa/cube/fractal.h"

namespace aicsim::isa {

// Rounds fp32 inputs to nearest at fewer mantissa bits.
struct InputRounding {
  uint8_t dropped_bits = 0;
  bool ties_toward_zero = false;  // Else to even.
};

// C = initial + A B. Float products are added one by one in ascending k, each with one rounding.
// Integer products are added exactly, and their sum is added to the initial value with saturation.
// Rows and columns of C beyond m and n, within its last fractals, may be overwritten.
struct Product {
  ElementType type = ElementType::kF16;  // f16, bf16, f32 or i8.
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
};

void Multiply(const Product& product);

}  // namespace aicsim::isa
