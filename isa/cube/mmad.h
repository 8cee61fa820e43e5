// The cube's one instruction: C = A B, added to zero, to C or to a bias.
#pragma once

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

// A is zZ on 2201 and zN on 3510, B is nZ and C is zN. Their pitches follow from m, n and k.
struct Mmad {
  enum class Initial : uint8_t { kZero, kC, kBias };

  Operand c;
  Operand a;
  Operand b;
  Operand bias = {.memory = Memory::kBt};
  ElementType c_type = ElementType::kF32;
  ElementType a_type = ElementType::kF16;
  ElementType b_type = ElementType::kF16;
  Initial initial = Initial::kZero;
  uint16_t m = 0;
  uint16_t n = 0;
  uint16_t k = 0;
  uint8_t unit_flag = 0;
  bool gemv = true;           // With m = 1, A is a flat row.
  bool k_aligned_16 = false;  // The k pitch of an fp32 zZ matrix is a multiple of 16, not 8.
  bool sparse = false;        // B holds two of every four terms, as LoadSparse left it.
  bool scaled = false;        // MX: A and B have scales, where ScalesOf says.
  bool hf32 = false;
  bool hf32_ties_toward_zero = false;
  bool saturate_floats = false;
  const char* name = "Mmad";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
