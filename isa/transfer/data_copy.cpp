#include "isa/transfer/data_copy.h"

#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "isa/description.h"
#include "isa/memories.h"
#include "isa/shadow.h"
#include "isa/simd/convert.h"
#include "isa/transfer/path.h"

namespace aicsim::isa {
namespace {

constexpr uint32_t kMaxPaddedBlockBytes = (1 << 21) - 1;
constexpr int64_t kMaxGmGap = (int64_t{1} << 40) - 1;

// Both sides of a copy have the same counts.
struct Sides {
  Bursts from;
  Bursts to;
};

template <class Move>
void ForEachBlock(std::byte* to, const std::byte* from, const Sides& sides, Move move) {
  for (uint32_t outer = 0; outer < sides.from.outer_count; ++outer) {
    for (uint32_t i = 0; i < sides.from.count; ++i) {
      move(to + outer * sides.to.outer_stride + i * sides.to.stride,
           from + outer * sides.from.outer_stride + i * sides.from.stride);
    }
  }
}

Sides SidesOf(const DataCopy& copy, Arch arch) {
  const uint64_t unit = CopyUnit(arch, copy.dst.memory) / (copy.half_units ? 2 : 1);
  const uint64_t read = copy.block_len * unit;
  const uint64_t written = copy.widen ? 2 * read : read;
  return {{read, copy.block_count, read + uint64_t{copy.src_gap} * kBlockBytes, copy.loop.count,
           copy.loop.src_stride},
          {written, copy.block_count, written + copy.dst_gap * unit, copy.loop.count,
           copy.loop.dst_stride}};
}

// Each length is the data alone, without padding.
Sides SidesOf(const DataCopyPad& copy) {
  const uint64_t data = copy.block_bytes;
  const uint64_t padded =
      RoundUp(data + Bytes(copy.type) * (copy.left_padding + copy.right_padding), kBlockBytes);
  const auto side = [&](Memory memory, int64_t gap, uint64_t loop_stride) {
    const uint64_t on_chip = copy.compact ? data : padded + gap * kBlockBytes;
    return Bursts{data, copy.block_count, memory == Memory::kGm ? data + gap : on_chip,
                  copy.loop.count, loop_stride};
  };
  return {side(copy.src.memory, copy.src_gap, copy.loop.src_stride),
          side(copy.dst.memory, copy.dst_gap, copy.loop.dst_stride)};
}

// The bytes that a copy from GM writes, with their padding.
Bursts PaddedTarget(const DataCopyPad& copy, Bursts to) {
  if (copy.compact)
    return {RoundUp(to.length * to.count, kBlockBytes), 1, 0, to.outer_count, to.outer_stride};
  to.length = to.stride - copy.dst_gap * kBlockBytes;
  return to;
}

// Else the padding is the value in the register.
bool RepeatsFirstElement(const DataCopyPad& copy, const Target& target) {
  return !copy.compact && copy.left_padding == 0 && copy.right_padding == 0 &&
         !(copy.is_pad && target.has().copy.extended_pad);
}

[[gnu::cold]] void WarnOfRounding(Description& description, uint64_t moved, uint32_t dropped,
                                  uint32_t unit) {
  description.Warn(FaultKind::kParameter,
                   fmt::format("count is {} bytes, which is rounded down to a multiple of {}: the "
                               "last {} bytes are not copied (DataCopyPad copies any length)",
                               moved + dropped, unit, dropped));
}

}  // namespace

void DataCopy::Describe(Description& description) const {
  using enum Memory;
  description.name = name;
  const Arch arch = description.target().arch;
  DescribePath(description, dst, src,
               src.memory != kL0c && dst.memory != kL0a && dst.memory != kL0b);
  if (src.memory == kUb || dst.memory == kUb) {
    const auto element_bytes = static_cast<uint32_t>(Bytes(type));
    description.RequireAligned("dst", dst, element_bytes);
    description.RequireAligned("src", src, element_bytes);
  }
  description.RequireRange("blockCount", block_count, 0, kMaxBlockCount);
  description.RequireRange("blockLen", static_cast<int64_t>(block_len), 0, UINT16_MAX);
  if (widen) {
    description.RequireMemory("a dst of another type than src", dst, kBt);
    if (type == ElementType::kBf16)
      RequireCapability(description, description.has().cube.bf16_bias, "a bf16 bias");
  } else if (dst.memory == kBt && CopyUnit(arch, kBt) == kBlockBytes && Bits(type) == 32) {
    RequireMultiple(description, "blockLen", block_len, 2);
  }
  const auto [from, to] = SidesOf(*this, arch);
  if (dropped_bytes != 0)
    WarnOfRounding(description, from.length, dropped_bytes, CopyUnit(arch, dst.memory));
  if (from.bytes() == 0) return;
  description.Read("src", src, from);
  store.Describe(description, dst, to);
  RequireDistinctTargets(description);
  description.work =
      TransferWork{src.memory, dst.memory, TransferForm::kPlain, from.bytes(), to.bytes()};
}

void DataCopy::Execute(const Memories& memories) const {
  const Sides sides = SidesOf(*this, memories.target.arch);
  const uint64_t bytes = sides.from.length;
  if (bytes == 0) return;
  ForEachBlock(memories.At(dst), memories.At(src), sides,
               [&](std::byte* to, const std::byte* from) {
                 if (widen) {
                   simd::Widen(type, from, reinterpret_cast<float*>(to), bytes / Bytes(type));
                 } else {
                   store.Store(to, from, bytes);
                 }
               });
}

void DataCopy::Follow(const Shadow& shadow) const {
  if (!widen) {
    DataCopy move = *this;
    move.store = store.OfShadow();
    return move.Execute(shadow.bits);
  }
  const Sides sides = SidesOf(*this, shadow.bits.target.arch);
  ForEachBlock(shadow.bits.At(dst), shadow.bits.At(src), sides,
               [&](std::byte* to, const std::byte* from) {
                 std::vector<uint8_t> flags(sides.from.length / Bytes(type));
                 FlagUndefined(from, Bits(type), flags.size(), flags.data());
                 SetUndefined(to, Bits(ElementType::kF32), flags.size(), flags.data());
               });
}

void DataCopyPad::Describe(Description& description) const {
  using enum Memory;
  description.name = name;
  const bool inbound = src.memory == kGm;
  const CopyCapabilities& has = description.has().copy;
  DescribePath(description, dst, src,
               inbound ? dst.memory == kUb || (dst.memory == kL1 && has.extended_pad)
                       : src.memory == kUb && dst.memory == kGm);
  if (compact) RequireCapability(description, has.packed_rows, "PaddingMode::Compact");
  const auto element_bytes = static_cast<uint32_t>(Bytes(type));
  description.RequireRange("blockCount", block_count, 0, most_blocks);
  description.RequireRange("blockLen", block_bytes, 0, kMaxPaddedBlockBytes);
  RequireMultiple(description, "blockLen", block_bytes, element_bytes);
  description.RequireRange("leftPadding", left_padding, 0, kBlockBytes / element_bytes);
  description.RequireRange("rightPadding", right_padding, 0, kBlockBytes / element_bytes);
  if (block_count > 1) {
    const int64_t max_chip_gap = has.most_chip_gap;
    description.RequireRange("srcStride", src_gap,
                             inbound && has.wide_strides ? -int64_t{block_bytes} : 0,
                             inbound ? kMaxGmGap : max_chip_gap);
    description.RequireRange("dstStride", dst_gap, 0, inbound ? max_chip_gap : kMaxGmGap);
  }
  const auto [from, to] = SidesOf(*this);
  if (from.bytes() == 0) return;
  const Bursts written = inbound ? PaddedTarget(*this, to) : to;
  if (!pad_value_is_set && written.bytes() != to.bytes() &&
      !RepeatsFirstElement(*this, description.target()))
    description.unset = "the padding value of DataCopyPad";
  description.Read("src", src, from);
  store.Describe(description, dst, written);
  RequireDistinctTargets(description);
  description.work =
      TransferWork{src.memory, dst.memory, TransferForm::kPlain, from.bytes(), written.bytes()};
}

void DataCopyPad::Execute(const Memories& memories) const {
  const Sides sides = SidesOf(*this);
  if (sides.from.bytes() == 0) return;
  const size_t element_bytes = Bytes(type);
  const size_t left = compact || src.memory != Memory::kGm ? 0 : left_padding * element_bytes;
  ForEachBlock(memories.At(dst) + left, memories.At(src), sides,
               [&](std::byte* to, const std::byte* from) { store.Store(to, from, block_bytes); });
  if (src.memory != Memory::kGm) return;

  const Bursts padded = PaddedTarget(*this, sides.to);
  const size_t data_end = left + size_t{block_bytes} * (compact ? block_count : 1);
  if (padded.length == data_end && left == 0) return;
  const bool repeats_first_element = RepeatsFirstElement(*this, memories.target);
  ForEachBurst(0, padded, [&](uint64_t offset, uint64_t length) {
    std::byte* block = memories.At(dst) + offset;
    uint64_t value = pad_value;
    if (repeats_first_element) std::memcpy(&value, block, element_bytes);
    FillElements(block, left, value, element_bytes);
    FillElements(block + data_end, length - data_end, value, element_bytes);
  });
}

void DataCopyPad::Follow(const Shadow& shadow) const {
  DataCopyPad move = *this;
  move.store = store.OfShadow();
  move.pad_value = shadow.unset ? UINT64_MAX : 0;
  move.Execute(shadow.bits);
}

}  // namespace aicsim::isa
