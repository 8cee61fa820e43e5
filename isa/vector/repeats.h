// How a vector instruction walks its operands: repeats of eight blocks, under a mask.
#pragma once

#include <bit>
#include <cstdint>

#include "isa/element_type.h"
#include "isa/operand.h"

namespace aicsim::isa::vector {

inline constexpr uint32_t kRepeatBlocks = 8;
inline constexpr uint32_t kRepeatBytes = kRepeatBlocks * kBlockBytes;
inline constexpr uint32_t kMaxRepeats = 255;

// Elements in one repeat.
constexpr uint32_t LanesOf(ElementType type) {
  return kRepeatBytes * 8 >> std::countr_zero(Bits(type));
}

constexpr ElementType Wider(ElementType a, ElementType b) { return Bits(a) >= Bits(b) ? a : b; }

// The mask register and repeat count, as sampled at issue.
struct Repeats {
  uint64_t mask[2] = {UINT64_MAX, UINT64_MAX};
  int64_t times = 1;
  bool counter_mode = false;  // mask[0] counts the elements, and `times` is ignored.

  static constexpr Repeats Counted(uint64_t elements) { return {{elements, 0}, 1, true}; }
  static constexpr Repeats Leading(int64_t lanes, int64_t times) {
    const auto ones = [](int64_t count) {
      return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : (uint64_t{1} << count) - 1;
    };
    return {{ones(lanes), ones(lanes - 64)}, times};
  }
  static constexpr Repeats Whole(int64_t times) { return {.times = times}; }
};

// One operand. Strides are bytes, start to start.
struct Stream {
  Operand at;
  uint32_t block_stride = kBlockBytes;
  uint32_t repeat_stride = kRepeatBytes;
  uint16_t bits = 0;                   // Per element; 0 where there is no such operand.
  uint16_t block_bytes = kBlockBytes;  // Less where only part of each block holds elements.

  static constexpr Stream Strided(const Operand& at, uint32_t bits, uint32_t block_stride,
                                  uint32_t repeat_stride) {
    return {at, block_stride * kBlockBytes, repeat_stride * kBlockBytes,
            static_cast<uint16_t>(bits)};
  }
  // Repeats of `lanes` elements, one after the other.
  static constexpr Stream Packed(const Operand& at, uint32_t bits, uint32_t lanes) {
    return {at, kBlockBytes, lanes * bits / 8, static_cast<uint16_t>(bits)};
  }

  constexpr explicit operator bool() const { return bits != 0; }
  constexpr uint64_t Bytes(uint64_t elements) const { return (elements * bits + 7) / 8; }
  constexpr bool blocks_adjoin() const { return block_stride == block_bytes; }
  // Where the repeat's byte `byte` lies, from the start of the repeat.
  constexpr uint64_t Offset(uint32_t byte) const {
    if (blocks_adjoin()) return byte;
    return uint64_t{byte >> std::countr_zero(block_bytes)} * block_stride +
           (byte & (block_bytes - 1));
  }
};

// The lanes of one repeat that take part.
struct LaneMask {
  uint32_t end = 0;  // Just past the last one.
  bool has_gaps = false;
  uint64_t bits[2] = {};  // Set only where there are gaps.

  constexpr bool Has(uint32_t lane) const {
    return lane < end && (!has_gaps || (bits[lane / 64] >> lane % 64 & 1) != 0);
  }
  constexpr uint32_t count() const {
    return has_gaps ? std::popcount(bits[0]) + std::popcount(bits[1]) : end;
  }

  // Calls visit(first, end) for each run of lanes.
  template <class Visit>
  constexpr void ForEachRun(Visit&& visit) const {
    if (end == 0) return;
    if (!has_gaps) return visit(0U, end);
    for (uint32_t word = 0; word < 2; ++word) {
      for (uint64_t rest = bits[word]; rest != 0; rest &= rest + (rest & -rest)) {
        const uint32_t first = std::countr_zero(rest);
        visit(64 * word + first, 64 * word + first + std::countr_one(rest >> first));
      }
    }
  }
};

// `body` repeats under `mask`, then perhaps a last one of `tail` lanes.
struct Schedule {
  uint32_t lanes = 0;
  uint32_t body = 0;
  uint32_t tail = 0;
  LaneMask mask;

  constexpr Schedule() = default;
  constexpr Schedule(const Repeats& repeats, uint32_t lanes_per_repeat)
      : lanes(lanes_per_repeat), mask{lanes_per_repeat} {
    if (repeats.counter_mode) {
      body = static_cast<uint32_t>(repeats.mask[0] >> std::countr_zero(lanes));
      tail = repeats.mask[0] & (lanes - 1);
      return;
    }
    const uint64_t low =
        lanes < 64 ? repeats.mask[0] & ((uint64_t{1} << lanes) - 1) : repeats.mask[0];
    const uint64_t high = lanes > 64 ? repeats.mask[1] : 0;
    const uint32_t end = high != 0 ? 64 + std::bit_width(high) : std::bit_width(low);
    const auto leading = [](uint64_t word) { return (word & (word + 1)) == 0; };
    mask = {end, high != 0 ? low != UINT64_MAX || !leading(high) : !leading(low), {low, high}};
    body = end == 0 ? 0 : static_cast<uint32_t>(repeats.times);
  }

  constexpr uint32_t repeats() const { return body + (tail != 0 ? 1 : 0); }
  constexpr uint64_t elements() const { return uint64_t{body} * mask.count() + tail; }
  constexpr LaneMask MaskOf(uint32_t repeat) const { return repeat < body ? mask : LaneMask{tail}; }

  // Whether the stream's elements form one unbroken run.
  constexpr bool IsDense(const Stream& stream) const {
    return stream.blocks_adjoin() && !mask.has_gaps &&
           (repeats() <= 1 || (mask.end == lanes && stream.repeat_stride == stream.Bytes(lanes)));
  }
};

// Calls visit(offset, packed_offset, bytes) for each run of bytes that one repeat touches.
// `packed_offset` is where the run would lie if the blocks adjoined.
template <class Visit>
constexpr void ForEachRun(const Stream& stream, const LaneMask& mask, Visit&& visit) {
  mask.ForEachRun([&](uint32_t first, uint32_t last) {
    const auto end = static_cast<uint32_t>(stream.Bytes(last));
    for (uint32_t byte = first * stream.bits / 8; byte < end;) {
      const uint32_t block_end = (byte | (stream.block_bytes - 1)) + 1;
      const uint32_t stop = stream.blocks_adjoin() || end < block_end ? end : block_end;
      visit(stream.Offset(byte), byte, stop - byte);
      byte = stop;
    }
  });
}

}  // namespace aicsim::isa::vector
