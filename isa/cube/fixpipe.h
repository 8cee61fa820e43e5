// Moves results out of L0C, changing their type and layout on the way.
#pragma once

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"
#include "isa/transfer/store.h"

namespace aicsim::isa {

struct Fixpipe {
  enum class Layout : uint8_t { kFractals, kRows, kColumns };  // NZ, ND and DN.
  enum class Scaling : uint8_t { kNone, kOneWord, kPerColumn };
  enum class Split : uint8_t { kNone, kRows, kColumns };  // Half to each vector core's UB.

  const char* name = "Fixpipe";
  Operand dst;
  Operand src;
  ElementType dst_type = ElementType::kF32;
  ElementType src_type = ElementType::kF32;
  Layout layout = Layout::kRows;
  Split split = Split::kNone;
  bool channel_split = false;  // fp32 fractals of 8 columns, as the cube takes them.
  bool relu = false;
  uint8_t unit_flag = 0;
  Scaling scaling = Scaling::kNone;
  uint32_t m = 0;
  uint32_t n = 0;
  // The source's strides count rows of 16 values, and the target's count elements.
  uint32_t src_stride = 0;
  uint32_t src_row_stride = 1;
  uint64_t dst_stride = 0;
  uint32_t matrices = 1;
  uint32_t src_matrix_stride = 0;
  uint32_t dst_matrix_stride = 0;
  uint64_t quant_word = 0;
  Operand quant_table;  // In FB.
  StoreMode store;
  const char* unset = nullptr;  // A register that gave a field, though nothing had set it.
  bool hybrid = false;          // How a hif8 result is rounded.

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;

  // Columns in one fractal of the target.
  constexpr uint32_t FractalWidth() const {
    return channel_split ? 8 : Bits(dst_type) == 8 ? 32 : 16;
  }
  // `count` columns from `first`, which is a multiple of 32, as an instruction of their own.
  Fixpipe Columns(uint32_t first, uint32_t count) const;
};

}  // namespace aicsim::isa
