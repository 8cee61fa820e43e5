// Instructions that make and use masks of one bit for each element.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/functions.h"
#include "isa/vector/input.h"

namespace aicsim::isa::vector {

// Lanes outside the mask give zero bits, up to the end of the last lane's byte.
struct Compare {
  ElementType type = ElementType::kF16;
  Comparison comparison = Comparison::kEq;
  Repeats repeats;
  Operand dst;  // In the UB, or kCompareMask.
  Input src0;
  Input src1;
  const char* name = nullptr;  // Where it is not that of the Ascend C call.

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

struct Select {
  enum class Bits : uint8_t {
    kSameEachRepeat,
    kConsecutive,
    kIndirect,  // Consecutive, from the UB address that `bits` holds.
  };

  ElementType type = ElementType::kF16;
  Bits use = Bits::kConsecutive;
  Repeats repeats;
  Operand bits;
  Stream dst;
  Input src0;
  Input src1;
  const char* name = "Select";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Between the UB and kCompareMask.
struct MoveCompareMask {
  const char* name = "SetCmpMask";
  Operand dst;
  Operand src;

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
