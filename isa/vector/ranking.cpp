#include "isa/vector/ranking.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/shadow.h"
#include "isa/vector/sort.h"

namespace aicsim::isa::vector {
namespace {

// An unsigned number that orders as the element does.
uint64_t KeyOf(ElementType type, const std::byte* element) {
  constexpr uint64_t kSign = uint64_t{1} << 63;
  uint64_t bits = 0;
  std::memcpy(&bits, element, Bytes(type));
  if (IsFloat(type)) return static_cast<uint64_t>(int64_t{SortKey(Bits(type), bits)}) ^ kSign;
  return TraitsOf(type).kind == NumberKind::kSigned ? (bits << (64 - Bits(type))) ^ kSign : bits;
}

}  // namespace

void Ranking::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, {{}, types::kAll});
  if (count == 0) return;
  description.steered = true;
  RequireOperand(description, "the order", order);
  RequireOperand(description, "src", keys);
  description.Write("the order", order, {uint64_t{count} * sizeof(uint32_t)});
  description.Read("src", keys, {Bytes(type, count)});
  // No time is published, so each byte of the keys takes that of one pass of Sort32.
  const uint32_t passes = Bytes(type);
  description.work = VectorWork{VectorOp::kSort32, ElementType::kF32,
                                static_cast<uint32_t>(passes * CeilDiv(count, Sort32::kEntries)),
                                uint64_t{passes} * count};
}

void Ranking::Execute(const Memories& memories) const {
  if (count == 0) return;
  std::vector<uint64_t> ordered(count);
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t key = KeyOf(type, memories.At<std::byte>(keys) + Bytes(type, i));
    ordered[i] = descends ? ~key : key;
  }
  auto* numbers = memories.At<uint32_t>(order);
  std::iota(numbers, numbers + count, 0);
  std::ranges::stable_sort(numbers, numbers + count, {}, [&](uint32_t i) { return ordered[i]; });
}

// One undefined key can move all others.
void Ranking::Follow(const Shadow& shadow) const {
  shadow.Set(order, {uint64_t{count} * sizeof(uint32_t)},
             shadow.AnyUndefined(keys, {Bytes(type, count)}));
}

}  // namespace aicsim::isa::vector
