// Sorting, from the highest score down. Equal scores keep their order.
#pragma once

#include "isa/instruction.h"
#include "isa/vector/describe.h"
#include "isa/vector/loop.h"

namespace aicsim::isa::vector {

// A half score takes the low 16 bits.
struct SortEntry {
  uint32_t score;
  uint32_t index;
};

// An integer that orders as a float of `bits` bits does, and gives NaN a fixed place at one end.
// It is never INT32_MIN.
constexpr int32_t SortKey(uint32_t bits, uint32_t score) {
  const auto key = static_cast<int32_t>(score << (32 - bits));
  return key < 0 ? -(key & INT32_MAX) : key;
}

struct Sort32 {
  static constexpr uint32_t kEntries = 32;

  ElementType type = ElementType::kF16;
  int32_t repeat_times = 0;
  Operand dst;
  Operand scores;
  Operand indices;
  const char* name = "Sort32";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

// Merges two to four sorted lists, and counts in kMergedCounts what it took from each.
struct MergeSort {
  static constexpr uint32_t kLists = 4;

  ElementType type = ElementType::kF16;
  bool stop_when_exhausted = false;  // Once any list is used up.
  uint16_t valid_bits = 0;
  uint16_t lengths[kLists] = {};
  uint32_t repeat_times = 0;
  Operand dst;
  Operand lists[kLists];
  const char* name = "MrgSort";

  void Describe(Description&) const;
  void Execute(const Memories&) const;
  void Follow(const Shadow&) const;
};

}  // namespace aicsim::isa::vector
