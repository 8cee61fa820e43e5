// Instructions that swap rows and columns.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

// `batches` matrices, one after the other. One of 16 x 16 may be transposed in place.
struct Transpose {
  ElementType type = ElementType::kF16;
  bool is_single_tile = true;
  uint32_t batches = 1;
  uint32_t rows = 16;
  uint32_t columns = 16;
  Operand dst;
  Operand src;
  const char* name = "Transpose";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Each repeat takes 16 blocks as rows, and stores their columns in 16 blocks.
struct TransDataTo5Hd {
  static constexpr uint32_t kBlocks = 16;

  ElementType type = ElementType::kF16;
  bool dst_high_half = false;  // 8-bit types move half of each block.
  bool src_high_half = false;
  uint32_t repeat_times = 0;
  uint32_t dst_repeat_stride = 0;  // In blocks.
  uint32_t src_repeat_stride = 0;
  uint32_t dst[kBlocks] = {};  // UB addresses.
  uint32_t src[kBlocks] = {};
  const char* name = "TransDataTo5HD";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
