// Copies that cut the rows of a matrix into 32-byte pieces and lay those out as fractals.
#pragma once

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// The last piece of each row is filled with zeros. 4-bit data is described as bytes.
struct Nd2Nz {
  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  bool column_major = false;  // DN2NZ: the source holds the matrix column by column.
  uint32_t matrices = 1;
  uint32_t rows = 0;
  uint32_t columns = 0;
  uint64_t src_matrix_stride = 0;  // Elements.
  uint64_t src_stride = 0;         // Elements from one row (or column) to the next.
  uint32_t dst_piece_stride = 0;   // 32-byte blocks between the pieces of one row.
  uint32_t dst_row_stride = 0;     // 32-byte blocks.
  uint32_t dst_matrix_stride = 0;  // Elements.
  // Rows of up to 4 elements take the room of 4 and follow each other, whatever the strides. Zeros
  // then fill the matrix's last 32 bytes.
  bool small_c0 = false;
  const char* name = "DataCopy";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
