// The element types that instructions work on.
#pragma once

#include <cstdint>

namespace aicsim::isa {

enum class ElementType : uint8_t {
  kI4,
  kI8,
  kU8,
  kI16,
  kU16,
  kI32,
  kU32,
  kI64,
  kU64,
  kF16,
  kBf16,
  kF32,
};
inline constexpr int kElementTypeCount = 12;

constexpr uint32_t Bits(ElementType type) {
  constexpr uint32_t kBits[kElementTypeCount] = {4, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32};
  return kBits[static_cast<int>(type)];
}

// Whole bytes that `count` elements take.
constexpr uint64_t Bytes(ElementType type, uint64_t count = 1) {
  return (count * Bits(type) + 7) / 8;
}

constexpr bool IsFloat(ElementType type) { return type >= ElementType::kF16; }

constexpr const char* Name(ElementType type) {
  constexpr const char* kNames[kElementTypeCount] = {"i4",  "i8",  "u8",  "i16", "u16",  "i32",
                                                     "u32", "i64", "u64", "f16", "bf16", "f32"};
  return kNames[static_cast<int>(type)];
}

}  // namespace aicsim::isa
