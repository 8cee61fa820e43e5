// Runs one register operation on a batch of seeded registers.
#pragma once

#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "isa/float16.h"
#include "isa/reg/compute.h"
#include "isa/vector/arithmetic.h"

namespace aicsim::isa::reg {

// Not a multiple of any run or batch inside.
inline constexpr size_t kRegisters = 11;
inline constexpr size_t kBatchBytes = kRegisters * kRegisterBytes;

struct Bank {
  alignas(64) std::byte bytes[kBatchBytes + 64] = {};

  template <class T>
  T& At(size_t lane) {
    return reinterpret_cast<T*>(bytes)[lane];
  }
  bool Bit(size_t bit) const { return (std::to_integer<int>(bytes[bit / 8]) >> bit % 8 & 1) != 0; }
  void SetBit(size_t bit, bool value = true) {
    bytes[bit / 8] &= ~(std::byte{1} << bit % 8);
    bytes[bit / 8] |= std::byte{value} << bit % 8;
  }
  void Fill(uint8_t value) { std::memset(bytes, value, sizeof(bytes)); }
};

struct Rig {
  Bank a, b, c, mask, old, first, second;
  std::mt19937_64 random{7};

  // The first register's mask is full, the second's empty, and the others' random.
  Rig() {
    for (Bank* bank : {&a, &b, &c, &mask, &old}) {
      for (size_t i = 0; i < kBatchBytes / 8; ++i) bank->At<uint64_t>(i) = random();
    }
    std::memset(mask.bytes, 0xff, kMaskBytes);
    std::memset(mask.bytes + kMaskBytes, 0, kMaskBytes);
  }

  Operands OperandsOf(const Step& step) {
    first.Fill(0xa5);
    second.Fill(0xa5);
    return {kRegisters,
            {a.bytes, b.bytes, c.bytes},
            step.Has(kMasked) ? mask.bytes : nullptr,
            step.Has(kMerges) ? old.bytes : nullptr,
            {first.bytes, second.bytes}};
  }

  void Run(const Step& step) {
    Check(step);
    Compute(step, OperandsOf(step));
  }

  static void Check(const Step& step) {
    const Target target{.arch = Arch::k3510};
    Description description;
    description.Reset(target);
    description.name = "Call";
    CheckTypes(step, description);
  }
};

template <class Mode = int>
Step StepFor(Opcode opcode, ElementType type, Mode mode = {}, int flags = 0, int part = 0) {
  return {.opcode = opcode,
          .type = type,
          .mode = static_cast<uint8_t>(mode),
          .part = static_cast<uint8_t>(part),
          .flags = static_cast<uint8_t>(flags),
          .sources = {0, 2, kNoResult}};
}

template <class Mode = int>
Step StepBetween(Opcode opcode, ElementType to, ElementType from, Mode mode = {}, int flags = 0,
                 int part = 0) {
  Step step = StepFor(opcode, to, mode, flags, part);
  step.source_type = from;
  return step;
}

// Calls visit(zero, type) for each integer type of 8 to 64 bits.
template <class Visit>
void ForEachInteger(Visit visit) {
  using enum ElementType;
  visit(int8_t{}, kI8);
  visit(uint8_t{}, kU8);
  visit(int16_t{}, kI16);
  visit(uint16_t{}, kU16);
  visit(int32_t{}, kI32);
  visit(uint32_t{}, kU32);
  visit(int64_t{}, kI64);
  visit(uint64_t{}, kU64);
}

}  // namespace aicsim::isa::reg
