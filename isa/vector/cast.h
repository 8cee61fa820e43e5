// Conversions between element types, plain or with a scale.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/elementwise.h"

namespace aicsim::isa::vector {

// From a float type to itself, it rounds to an integer.
struct Cast {
  ElementType dst_type = ElementType::kF16;
  ElementType src_type = ElementType::kF32;
  Rounding rounding = Rounding::kNone;
  Saturation saturation;
  Repeats repeats;
  Stream dst;
  Stream src;
  bool is_truncate = false;  // That call of 3510 also takes the 16-bit floats.
  const char* name = "Cast";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Scales i32 to f16, or scales and offsets i16 to 8 bits. With `src1` it is AddDeqRelu.
struct Dequantize {
  const char* name = "CastDequant";
  ElementType dst_type = ElementType::kF16;
  ElementType src_type = ElementType::kI32;
  bool saturate_floats = false;
  bool per_lane = false;  // `deq_scale` numbers the UB block where 16 quantisation words start.
  uint64_t deq_scale = 0;
  Repeats repeats;
  Stream dst;
  Stream src0;
  Stream src1;
  bool scale_is_set = true;

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

inline constexpr uint32_t kQuantWordsPerBlock = 16;

constexpr uint64_t QuantWord(float scale, int16_t offset, bool is_signed) {
  return std::bit_cast<uint32_t>(scale) | (static_cast<uint64_t>(offset) & 0x1ff) << 37 |
         uint64_t{is_signed} << 46;
}

}  // namespace aicsim::isa::vector
