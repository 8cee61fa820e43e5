// Instructions that pick or spread elements.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

// Fills one block with each element of the source.
struct Brcb {
  ElementType type = ElementType::kF16;
  uint32_t repeat_times = 0;
  Stream dst;
  Operand src;
  const char* name = "Brcb";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Moves elements between a stream and the places that 32-bit byte offsets name in a table.
struct Gather {
  enum class Form : uint8_t { kElements, kBlocks, kScatter };

  Form form = Form::kElements;
  ElementType type = ElementType::kF16;
  Repeats repeats;
  Stream stream;
  Operand table;
  Operand offsets;
  const char* name = nullptr;  // Where it is not that of the Ascend C call.

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Locate(const Memories&, Places&) const;
  void Follow(const Shadow&) const;
};

// Packs the elements that a pattern of bits keeps, and counts them in kKeptCount.
struct GatherMask {
  ElementType type = ElementType::kF16;
  uint8_t fixed_pattern = 0;  // 1 to 7, or 0 to read `pattern`.
  uint32_t elements = 0;      // In each repeat, which may be longer than eight blocks.
  uint32_t repeat_times = 0;
  Operand dst;
  Stream src;
  Stream pattern;
  const char* name = "GatherMask";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Locate(const Memories&, Places&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
