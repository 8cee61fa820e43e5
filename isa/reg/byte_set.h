// A bit for each byte of a register: a mask, or the bytes that matter.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "isa/footprint.h"
#include "isa/reg/operation.h"

namespace aicsim::isa::reg {

class ByteSet {
 public:
  static ByteSet All() { return ~ByteSet(); }
  static ByteSet Of(const std::byte* mask) {
    ByteSet set;
    std::memcpy(set.words_.data(), mask, kMaskBytes);
    return set;
  }
  static ByteSet Between(uint64_t begin, uint64_t end) { return First(end) & ~First(begin); }
  static ByteSet First(uint64_t count) {
    ByteSet set;
    for (uint64_t& word : set.words_) {
      word = count >= kWordBits ? UINT64_MAX : (uint64_t{1} << count) - 1;
      count -= std::min<uint64_t>(count, kWordBits);
    }
    return set;
  }

  const std::byte* data() const { return reinterpret_cast<const std::byte*>(words_.data()); }
  bool empty() const { return *this == ByteSet(); }
  bool full() const { return *this == All(); }
  bool Has(uint32_t byte) const { return (words_[byte / kWordBits] >> byte % kWordBits & 1) != 0; }
  void Add(uint32_t byte) { words_[byte / kWordBits] |= uint64_t{1} << byte % kWordBits; }
  uint32_t size() const {
    uint32_t count = 0;
    for (const uint64_t word : words_) count += std::popcount(word);
    return count;
  }

  // As a mask: all bytes of the elements that it lets through. `width` is a power of two up to 32.
  ByteSet Active(uint32_t width) const {
    const uint64_t element = (uint64_t{1} << width) - 1;
    const uint64_t lowest = kLowestBits[std::countr_zero(width)];
    return Map([=](uint64_t word) { return (word & lowest) * element; });
  }
  // All bytes of the elements that it has a byte of.
  ByteSet Widened(uint32_t width) const {
    return Map([=](uint64_t word) {
             for (uint32_t shift = 1; shift < width; shift *= 2) word |= word >> shift;
             return word;
           })
        .Active(width);
  }

  ByteRange Hull() const {
    for (uint32_t word = kWords; word-- > 0;) {
      if (words_[word] != 0) return {Next(0), word * kWordBits + std::bit_width(words_[word])};
    }
    return {};
  }
  // Calls visit(begin, end) for each unbroken run.
  template <class Visit>
  void ForEachRun(Visit visit) const {
    const ByteSet gaps = ~*this;
    for (uint32_t begin = Next(0); begin < kRegisterBytes;) {
      const uint32_t end = gaps.Next(begin);
      visit(begin, end);
      begin = Next(end);
    }
  }

  ByteSet operator~() const {
    return Map([](uint64_t word) { return ~word; });
  }
  ByteSet& operator|=(const ByteSet& other) {
    for (uint32_t i = 0; i < kWords; ++i) words_[i] |= other.words_[i];
    return *this;
  }
  friend ByteSet operator|(ByteSet a, const ByteSet& b) { return a |= b; }
  friend ByteSet operator&(const ByteSet& a, const ByteSet& b) { return ~(~a | ~b); }
  auto operator<=>(const ByteSet&) const = default;

 private:
  static constexpr uint32_t kWordBits = 64;
  static constexpr uint32_t kWords = kRegisterBytes / kWordBits;
  static constexpr uint64_t kLowestBits[] = {UINT64_MAX,         0x5555555555555555,
                                             0x1111111111111111, 0x0101010101010101,
                                             0x0001000100010001, 0x0000000100000001};

  template <class Change>
  ByteSet Map(Change change) const {
    ByteSet set;
    std::ranges::transform(words_, set.words_.begin(), change);
    return set;
  }

  // The first member from `byte` on, or kRegisterBytes.
  uint32_t Next(uint32_t byte) const {
    for (; byte < kRegisterBytes; byte = (byte / kWordBits + 1) * kWordBits) {
      const uint64_t rest = words_[byte / kWordBits] >> byte % kWordBits;
      if (rest != 0) return byte + std::countr_zero(rest);
    }
    return kRegisterBytes;
  }

  std::array<uint64_t, kWords> words_ = {};
};

}  // namespace aicsim::isa::reg
