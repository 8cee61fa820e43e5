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
  // The narrow floats of 3510.
  kF8E4M3,
  kF8E5M2,
  kHiF8,
  kF8E8M0,
  kF4E2M1,
  kF4E1M2,
};

enum class NumberKind : uint8_t { kSigned, kUnsigned, kFloat };

struct ElementTraits {
  ElementType type;
  NumberKind kind;
  uint8_t bits;
  const char* name;
};

inline constexpr ElementTraits kElementTraits[] = {
    {ElementType::kI4, NumberKind::kSigned, 4, "i4"},
    {ElementType::kI8, NumberKind::kSigned, 8, "i8"},
    {ElementType::kU8, NumberKind::kUnsigned, 8, "u8"},
    {ElementType::kI16, NumberKind::kSigned, 16, "i16"},
    {ElementType::kU16, NumberKind::kUnsigned, 16, "u16"},
    {ElementType::kI32, NumberKind::kSigned, 32, "i32"},
    {ElementType::kU32, NumberKind::kUnsigned, 32, "u32"},
    {ElementType::kI64, NumberKind::kSigned, 64, "i64"},
    {ElementType::kU64, NumberKind::kUnsigned, 64, "u64"},
    {ElementType::kF16, NumberKind::kFloat, 16, "f16"},
    {ElementType::kBf16, NumberKind::kFloat, 16, "bf16"},
    {ElementType::kF32, NumberKind::kFloat, 32, "f32"},
    {ElementType::kF8E4M3, NumberKind::kFloat, 8, "f8e4m3"},
    {ElementType::kF8E5M2, NumberKind::kFloat, 8, "f8e5m2"},
    {ElementType::kHiF8, NumberKind::kFloat, 8, "hif8"},
    {ElementType::kF8E8M0, NumberKind::kFloat, 8, "f8e8m0"},
    {ElementType::kF4E2M1, NumberKind::kFloat, 4, "f4e2m1"},
    {ElementType::kF4E1M2, NumberKind::kFloat, 4, "f4e1m2"},
};
inline constexpr int kElementTypeCount = sizeof(kElementTraits) / sizeof(ElementTraits);
static_assert([] {
  for (int i = 0; i < kElementTypeCount; ++i) {
    if (static_cast<int>(kElementTraits[i].type) != i) return false;
  }
  return true;
}());

constexpr const ElementTraits& TraitsOf(ElementType type) {
  return kElementTraits[static_cast<int>(type)];
}

constexpr uint32_t Bits(ElementType type) { return TraitsOf(type).bits; }

// Whole bytes that `count` elements take.
constexpr uint64_t Bytes(ElementType type, uint64_t count = 1) {
  return (count * Bits(type) + 7) / 8;
}

constexpr bool IsFloat(ElementType type) { return TraitsOf(type).kind == NumberKind::kFloat; }

constexpr bool IsNarrowFloat(ElementType type) { return IsFloat(type) && Bits(type) <= 8; }

constexpr const char* Name(ElementType type) { return TraitsOf(type).name; }

}  // namespace aicsim::isa
