// The instructions of 3510 that fill two targets at once.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"
#include "isa/vector/functions.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

// Every operand holds `count` elements, except that a DeInterleave without src1 finds both halves
// in src0.
struct TwoResults {
  TwoResultForm form = TwoResultForm::kInterleave;
  ElementType type = ElementType::kF16;
  int64_t count = 0;
  bool has_src1 = true;
  Operand dst0;
  Operand dst1;
  Operand src0;
  Operand src1;

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
