// What the faces of the register instructions share in filling an operation.
#pragma once

#include <cstdint>

#include "isa/reg/operation.h"
#include "kernels/api/intrinsics/vector/operands.h"
#include "kernels/api/registers/types.h"
#include "sim/vector_function.h"

namespace aicsim::registers {

using isa::reg::Opcode;
using isa::reg::Operation;

// For Operation::scalar.
using intrinsics::vector::BitsOf;

// Likewise, for an operation on UB.
inline uint64_t AddressOf(const volatile void* pointer, int64_t offset_bytes = 0) {
  return reinterpret_cast<uintptr_t>(pointer) + static_cast<uint64_t>(offset_bytes);
}

// For Operation::mode and Operation::part.
template <class Enum>
constexpr uint8_t Code(Enum value) {
  return static_cast<uint8_t>(value);
}

// For operations that only move elements.
constexpr isa::ElementType UnsignedOfBytes(uint64_t bytes) {
  using enum isa::ElementType;
  return bytes == 1 ? kU8 : bytes == 2 ? kU16 : bytes == 4 ? kU32 : kU64;
}

// Beyond the width all counts do the same, and a larger one might not fit an element.
constexpr int16_t ShiftCount(isa::ElementType type, int16_t count) {
  const auto width = static_cast<int16_t>(isa::Bits(type));
  return count < width ? count : width;
}

constexpr Operation Masked(Operation operation, Mask mask, bool merges = false) {
  operation.flags |= isa::reg::kMasked | (merges ? isa::reg::kMerges : 0);
  operation.mask = mask.value;
  return operation;
}

// The first `remaining` elements, which it then lowers by a register's worth, but not below zero.
inline Mask TakeLeading(const char* call, isa::ElementType type, uint32_t& remaining) {
  const uint32_t lanes = isa::reg::kRegisterBytes * 8 / isa::Bits(type);
  const uint32_t taken = remaining < lanes ? remaining : lanes;
  remaining -= taken;
  Mask mask;
  core::Record(call, {.opcode = Opcode::kMaskLeading, .type = type, .scalar = taken}, &mask.value);
  return mask;
}

inline Mask MakePattern(const char* call, isa::ElementType type, isa::reg::Pattern pattern) {
  Mask mask;
  core::Record(call, {.opcode = Opcode::kMaskPattern, .type = type, .mode = Code(pattern)},
               &mask.value);
  return mask;
}

}  // namespace aicsim::registers
