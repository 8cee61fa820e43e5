#include "isa/reg/active_lanes.h"

#include <bit>

#include "isa/vector/arithmetic.h"

namespace aicsim::isa::reg {
namespace {

// Entry n has runs of 2^n ones and as many zeros.
constexpr uint64_t kStripes[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                 0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};

template <uint32_t kWidth>
MaskWords FromDense(const std::byte* bits) {
  static constexpr auto kSpreadBytes = [] {
    std::array<uint64_t, 256> table = {};
    for (uint64_t byte = 0; byte < table.size(); ++byte) {
      for (uint32_t bit = 0; bit < 8; ++bit) table[byte] |= (byte >> bit & 1) << bit * kWidth;
    }
    return table;
  }();
  MaskWords words = {};
  for (uint64_t& word : words) {
    for (uint32_t shift = 0; shift < 64; shift += 8 * kWidth)
      word |= kSpreadBytes[std::to_integer<size_t>(*bits++)] << shift;
  }
  return words;
}

}  // namespace

uint64_t Spread(uint32_t bits, uint32_t group) {
  uint64_t word = bits;
  for (int level = 4; level >= std::countr_zero(group); --level)
    word = (word | word << (1 << level)) & kStripes[level];
  return word;
}

uint32_t Compact(uint64_t word, uint32_t group) {
  word &= kStripes[std::countr_zero(group)];
  for (int level = std::countr_zero(group); level <= 4; ++level)
    word = (word | word >> (1 << level)) & kStripes[level + 1];
  return static_cast<uint32_t>(word);
}

MaskWords FromDenseBits(const std::byte* bits, uint32_t width) {
  return width == 1   ? FromDense<1>(bits)
         : width == 2 ? FromDense<2>(bits)
         : width == 4 ? FromDense<4>(bits)
                      : FromDense<8>(bits);
}

void Blend(const MaskWords& active, uint32_t width, const std::byte* a, const std::byte* b,
           std::byte* out) {
  MaskWords bytes;
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = Broadcast(active[i], width);
  vector::SelectLanes(1, reinterpret_cast<const std::byte*>(bytes.data()), a, b, out,
                      kRegisterBytes);
}

void ApplyMask(const Operands& operands, uint32_t width, std::byte* results, uint32_t offset) {
  alignas(64) static constexpr std::byte kZeros[kRegisterBytes] = {};
  if (operands.mask == nullptr) return;
  for (size_t i = 0; i < operands.registers; ++i) {
    const MaskWords active = ActiveLanes(operands.mask, i, width, offset);
    if (AreAll(active, width)) continue;
    const size_t at = i * kRegisterBytes;
    Blend(active, width, results + at, operands.merged != nullptr ? operands.merged + at : kZeros,
          results + at);
  }
}

void ApplyMaskToMasks(const Operands& operands, uint32_t width, std::byte* results) {
  for (size_t i = 0; i < operands.registers; ++i) {
    MaskWords words = ActiveLanes(operands.mask, i, width);
    const MaskWords result = MaskAt(results, i);
    for (size_t word = 0; word < words.size(); ++word) words[word] &= result[word];
    PutMask(results, i, words);
  }
}

}  // namespace aicsim::isa::reg
