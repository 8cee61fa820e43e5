// A mask as four words, and what it does to the lanes of a result. A lane's `width` is its bytes.
#pragma once

#include <array>
#include <cstring>

#include "isa/reg/compute.h"

namespace aicsim::isa::reg {

using MaskWords = std::array<uint64_t, kMaskBytes / sizeof(uint64_t)>;

// A pair of 4-bit elements shares a lane.
constexpr uint32_t WidthOf(ElementType type) { return static_cast<uint32_t>(Bytes(type)); }

// The bits of a word that lanes obey.
constexpr uint64_t LeadBits(uint32_t width) {
  return width == 1   ? UINT64_MAX
         : width == 2 ? 0x5555555555555555
         : width == 4 ? 0x1111111111111111
                      : 0x0101010101010101;
}

// Copies each lane's bit to those of its other bytes. `word` has only lead bits.
constexpr uint64_t Broadcast(uint64_t word, uint32_t width) { return word * ((1U << width) - 1); }

// Null stands for masks with every bit set.
inline MaskWords MaskAt(const std::byte* masks, size_t index) {
  MaskWords words = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
  if (masks != nullptr) std::memcpy(words.data(), masks + index * kMaskBytes, kMaskBytes);
  return words;
}

inline void PutMask(std::byte* masks, size_t index, const MaskWords& words) {
  std::memcpy(masks + index * kMaskBytes, words.data(), kMaskBytes);
}

// Only the lead bits. Lanes obey the bit of their byte `offset`.
inline MaskWords ActiveLanes(const std::byte* masks, size_t index, uint32_t width,
                             uint32_t offset = 0) {
  MaskWords words = MaskAt(masks, index);
  for (uint64_t& word : words) word = word >> offset & LeadBits(width);
  return words;
}

inline bool AreAll(const MaskWords& active, uint32_t width) {
  return (active[0] & active[1] & active[2] & active[3]) == LeadBits(width);
}

inline bool AreNone(const MaskWords& words) {
  return (words[0] | words[1] | words[2] | words[3]) == 0;
}

inline bool HasByte(const MaskWords& words, size_t byte) {
  return (words[byte / 64] >> byte % 64 & 1) != 0;
}

// Puts a gap of `group` bits after each group of that many. Compact takes the gaps out.
uint64_t Spread(uint32_t bits, uint32_t group);
uint32_t Compact(uint64_t word, uint32_t group);

// From one bit for each lane, the lowest first, to lead bits.
MaskWords FromDenseBits(const std::byte* bits, uint32_t width);

// One register: `a` in the active lanes and `b` in the others. `out` may be either.
void Blend(const MaskWords& active, uint32_t width, const std::byte* a, const std::byte* b,
           std::byte* out);

// Gives the inactive lanes of `results` zero, or what the target held.
void ApplyMask(const Operands& operands, uint32_t width, std::byte* results, uint32_t offset = 0);
// Clears the bits of inactive lanes in results that are masks.
void ApplyMaskToMasks(const Operands& operands, uint32_t width, std::byte* results);

}  // namespace aicsim::isa::reg
