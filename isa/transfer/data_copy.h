// Copies of bursts as they lie: whole 32-byte blocks, or any length with padding on chip.
#pragma once

#include "isa/instruction.h"
#include "isa/operand.h"
#include "isa/transfer/store.h"

namespace aicsim::isa {

inline constexpr uint32_t kMaxBlockCount = 4095;

// Bytes in one unit of DataCopy's block_len and dst_gap.
constexpr uint32_t CopyUnit(Arch arch, Memory to) {
  if (to == Memory::kFb) return 128;
  return to == Memory::kBt ? CapabilitiesOf(arch).cube.bias_unit_bytes : kBlockBytes;
}

// Gaps run from the end of one block to the start of the next.
struct DataCopy {
  Operand dst;
  Operand src;
  ElementType type = ElementType::kU8;  // The source's.
  bool widen = false;                   // To fp32, on the way to BT.
  bool half_units = false;              // Of CopyUnit, as the intrinsic of 3510 counts FB.
  uint32_t block_count = 1;
  uint64_t block_len = 0;
  uint32_t src_gap = 0;  // Always in 32 bytes.
  uint32_t dst_gap = 0;
  uint32_t dropped_bytes = 0;  // What the call asked for beyond its last whole unit.
  CopyLoop loop;
  StoreMode store;
  const char* name = "DataCopy";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

// A gap counts bytes in GM and 32 bytes on chip, where each block is padded to a multiple of 32.
struct DataCopyPad {
  const char* name = "DataCopyPad";
  Operand dst;
  Operand src;
  ElementType type = ElementType::kU8;
  bool compact = false;  // On chip the blocks follow each other, and only the last is padded.
  uint32_t block_count = 1;
  uint32_t block_bytes = 0;
  int64_t src_gap = 0;
  int64_t dst_gap = 0;
  uint32_t left_padding = 0;  // Elements.
  uint32_t right_padding = 0;
  uint64_t pad_value = 0;
  CopyLoop loop;
  StoreMode store;
  bool is_pad = false;  // On 3510, fills with the value even where both paddings are zero.
  bool pad_value_is_set = true;
  uint32_t most_blocks = kMaxBlockCount;

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
