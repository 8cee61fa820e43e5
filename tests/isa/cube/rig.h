// Runs single instructions on bare memories, and holds each to what it declares.
#pragma once

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "isa/description.h"
#include "isa/errors.h"
#include "isa/instruction.h"
#include "isa/memories.h"
#include "tests/isa/simd/each_target.h"

namespace aicsim::test {

class Rig {
 public:
  static constexpr uint32_t kBytes = 64 * 1024;  // Of every memory, GM among them.

  // All memories start as random bytes.
  explicit Rig(isa::Arch arch) : bytes_(kSlots * kSlotBytes), noise_(bytes_.size()) {
    std::mt19937_64 random(1);
    for (auto* all : {&bytes_, &noise_}) {
      for (size_t i = 0; i < all->size(); i += sizeof(uint64_t)) {
        const uint64_t word = random();
        std::memcpy(all->data() + i, &word, sizeof(word));
      }
    }
    target_.arch = arch;
    std::fill_n(target_.memory_bytes, isa::kMemoryCount, kBytes);
  }

  template <class T>
  T* At(const isa::Operand& at) {
    return reinterpret_cast<T*>(bytes_.data() + Offset(at));
  }

  // Fails the test unless the instruction writes only what it declares, depends only on what it
  // declares, and gives the same bytes on every SIMD target. False if it does not fit the memories.
  template <class Instruction>
  bool Run(const Instruction& instruction) {
    return Run(isa::kInstructionType<Instruction>, &instruction);
  }

 private:
  using Bytes = std::vector<uint8_t>;

  static constexpr size_t kSlots = isa::kMemoryCount + 1;  // The last is the second UB.
  static constexpr size_t kSlotBytes = kBytes + kBytes / 4 + isa::Memories::kSlackBytes;

  static size_t Offset(const isa::Operand& at) {
    return (at.sub_block != 0 ? kSlots - 1 : Index(at.memory)) * kSlotBytes + at.address;
  }

  Bytes Execute(const isa::InstructionType& type, const void* instruction, Bytes bytes) const {
    isa::Memories memories;
    memories.target = target_;
    for (size_t i = 0; i < isa::kMemoryCount; ++i) {
      memories.base[i] = {reinterpret_cast<uintptr_t>(&bytes[i * kSlotBytes]),
                          reinterpret_cast<uintptr_t>(&bytes[(kSlots - 1) * kSlotBytes])};
    }
    type.execute(instruction, memories);
    return bytes;
  }

  // `base`, with the bytes of the chosen accesses taken from `over`.
  static Bytes Overlay(Bytes base, const Bytes& over, const isa::Description& description,
                       bool writes_only) {
    const auto take = [&](uint64_t at, uint64_t length) {
      std::memcpy(&base[at], &over[at], length);
    };
    for (const isa::Access& access : description.accesses) {
      if (writes_only && !access.writes()) continue;
      ForEachBurst(Offset(access.at), access.bursts, take);
      // The sparse indices go with their bytes of L0B.
      if (access.at.memory == isa::Memory::kL0b) {
        take(Offset({.address = kBytes + access.begin() / 4, .memory = isa::Memory::kL0b}),
             access.bursts.span() / 4);
      }
    }
    return base;
  }

  bool Run(const isa::InstructionType& type, const void* instruction) {
    isa::Description description;
    description.Reset(target_);
    type.describe(instruction, description);
    for (const isa::Access& access : description.accesses) {
      if (access.end() > kBytes) return false;
    }
    Bytes after = Execute(type, instruction, bytes_);
    EXPECT_TRUE(Overlay(bytes_, after, description, true) == after) << "an undeclared write";
    const Bytes among_noise =
        Execute(type, instruction, Overlay(noise_, bytes_, description, false));
    EXPECT_TRUE(Overlay(after, among_noise, description, true) == after) << "an undeclared read";
    ForEachSimdTarget([&] { EXPECT_TRUE(Execute(type, instruction, bytes_) == after); });
    bytes_ = std::move(after);
    return true;
  }

  isa::Target target_;
  Bytes bytes_;
  Bytes noise_;
};

// Seeded choices for property tests.
class Dice {
 public:
  // Converts to whichever integer the field has.
  struct Value {
    template <class T>
    operator T() const {
      return static_cast<T>(value);
    }
    int value;
  };

  int Between(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }
  Value operator()(int least, int most, int unit = 1) { return {Between(least, most) * unit}; }
  template <class T>
  T Among(std::initializer_list<T> values) {
    return values.begin()[Between(0, static_cast<int>(values.size()) - 1)];
  }

 private:
  std::mt19937 random_{7};
};

}  // namespace aicsim::test
