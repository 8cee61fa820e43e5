// Instructions whose every result depends only on the elements in its own lane.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/functions.h"
#include "isa/vector/input.h"

namespace aicsim::isa::vector {

// The saturation registers, as sampled at issue.
struct Saturation {
  bool floats = false;
  bool integers = false;
  bool casts = true;
  bool keep_fp8_nan = false;

  // For a value that is converted to `type`.
  constexpr bool OfCastTo(ElementType type) const { return IsFloat(type) ? floats : casts; }
};

const char* Name(Function);

struct Elementwise {
  Function function = Function::kAdd;
  ElementType dst_type = ElementType::kF16;
  ElementType src_type = ElementType::kF16;
  Saturation saturation;
  bool keep_subnormals = false;  // Also in the functions where 3510 flushes them.
  Repeats repeats;
  Stream dst;
  Input src0;
  Input src1;
  const char* name = nullptr;  // Where it is not that of the Ascend C call.

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Each element becomes `first` plus its number.
struct CreateIndex {
  ElementType type = ElementType::kF16;
  Saturation saturation;
  uint64_t first = 0;  // Its bits.
  Repeats repeats;
  Stream dst;

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
