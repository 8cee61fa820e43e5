// The copy of 3510 that walks up to five dimensions of GM element by element, padding each.
#pragma once

#include "isa/element_type.h"
#include "isa/instruction.h"
#include "isa/operand.h"

namespace aicsim::isa {

struct NdDma {
  static constexpr int kMaxDimensions = 5;

  // All in elements.
  struct Dimension {
    uint64_t src_stride = 0;
    uint32_t dst_stride = 0;
    uint32_t size = 1;
    uint32_t left_padding = 0;
    uint32_t right_padding = 0;
  };

  Operand dst;
  Operand src;
  ElementType type = ElementType::kF16;
  bool pad_with_nearest = false;
  uint64_t pad_value = 0;
  Dimension dimensions[kMaxDimensions];  // Innermost first.
  const char* name = "DataCopy";

  void Describe(Description& description) const;
  void Execute(const Memories& memories) const;
  void Follow(const Shadow& shadow) const;
};

}  // namespace aicsim::isa
