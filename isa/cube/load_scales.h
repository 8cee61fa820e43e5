// The scales of MX matrices. Each has a buffer beside L0A or L0B, in fractals of 16 lines by two
// scales, and a line's fractals follow each other. A line is a row of A or a column of B.
#pragma once

#include "isa/cube/fractal.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// Where the scales of a matrix in L0A or L0B lie.
constexpr Operand ScalesOf(const Operand& matrix) {
  constexpr uint32_t kBytesPerScaleByte = 16;
  return {.address = matrix.address / kBytesPerScaleByte,
          .memory = matrix.memory == Memory::kL0a ? Memory::kL0aMx : Memory::kL0bMx};
}

// A rectangle of fractals from L1. X counts across the lines and y along k.
struct LoadScales {
  Operand dst;
  Operand src;
  uint16_t x_start = 0;
  uint16_t y_start = 0;
  uint8_t x_step = 0;
  uint8_t y_step = 0;
  uint16_t src_stride = 0;
  uint16_t dst_stride = 0;
  const char* name = "LoadData";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
