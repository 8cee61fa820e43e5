// Loads of whole fractals into L0A, L0B or L1. Indices, strides and gaps count fractals.
#pragma once

#include <cstddef>

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// A line of fractals.
struct Load2d {
  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  bool transpose = false;
  bool backwards = false;  // The source index falls.
  uint16_t start = 0;
  uint8_t repeats = 0;
  uint16_t src_stride = 0;
  uint16_t dst_gap = 0;
  const char* name = "LoadData";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

// A rectangle of a zN matrix, on 3510. Transposed, it is the zN layout of the transposed rectangle.
struct Load2dV2 {
  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  bool transpose = false;
  uint32_t m_start = 0;
  uint32_t k_start = 0;
  uint16_t m_step = 0;
  uint16_t k_step = 0;
  int32_t src_stride = 0;
  uint16_t dst_stride = 0;
  const char* name = "LoadData";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

// A line of squares, each transposed. A fractal gap lies between the fractals of one square.
struct LoadTransposed {
  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  uint32_t start = 0;
  uint8_t repeats = 0;
  uint32_t src_stride = 0;
  uint16_t src_fractal_gap = 0;
  uint16_t dst_gap = 0;  // After the first fractal of a square.
  uint16_t dst_fractal_gap = 0;
  bool backwards = false;  // The source index falls.
  const char* name = "LoadDataWithTranspose";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

// The kept half of a 4:2 sparse matrix, with two bits per element that tell where it stood.
struct LoadSparse {
  Operand dst;
  Operand src;
  Operand index;
  uint16_t start = 0;
  uint8_t repeats = 0;
  const char* name = "LoadDataWithSparse";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

// The indices have a buffer of their own, a quarter of L0B's size, which follows L0B.
std::byte* SparseIndexOf(const Memories& memories, const Operand& in_l0b);

}  // namespace aicsim::isa
