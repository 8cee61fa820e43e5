// Operations whose results are masks.
#include <algorithm>
#include <stdexcept>

#include "isa/reg/families.h"

namespace aicsim::isa::reg {
namespace {

MaskWords Leading(uint64_t lanes, uint32_t width) {
  uint64_t bits = std::min<uint64_t>(lanes, kRegisterBytes) * width;
  MaskWords words;
  for (uint64_t& word : words) {
    word = LeadBits(width) & (bits >= 64 ? UINT64_MAX : (uint64_t{1} << bits) - 1);
    bits -= std::min<uint64_t>(bits, 64);
  }
  return words;
}

MaskWords EveryNth(uint32_t lanes, uint32_t width) {
  MaskWords words = {};
  for (uint32_t byte = 0; byte < kRegisterBytes; byte += lanes * width)
    words[byte / 64] |= uint64_t{1} << byte % 64;
  return words;
}

MaskWords Patterned(Pattern pattern, uint32_t width) {
  using enum Pattern;
  const uint32_t lanes = kRegisterBytes / width;
  switch (pattern) {
    case kAll:
      return Leading(lanes, width);
    case kHalf:
      return Leading(lanes / 2, width);
    case kQuarter:
      return Leading(lanes / 4, width);
    case kM3:
      return EveryNth(3, width);
    case kM4:
      return EveryNth(4, width);
    case kNone:
      return {};
    default:
      return Leading(pattern <= kVl4 ? Index(pattern) : 4 << (Index(pattern) - Index(kVl4)), width);
  }
}

// Half `part` of a mask, with a gap after each `group` bits.
MaskWords SpreadHalf(const MaskWords& mask, uint32_t part, uint32_t group) {
  MaskWords words;
  for (uint32_t i = 0; i < words.size(); ++i)
    words[i] = Spread(static_cast<uint32_t>(mask[2 * part + i / 2] >> i % 2 * 32), group);
  return words;
}

// The even (`parity` 0) or odd groups of a, then those of b.
MaskWords CompactBoth(const MaskWords& a, const MaskWords& b, uint32_t parity, uint32_t group) {
  const auto join = [&](uint64_t low, uint64_t high) {
    return Compact(low >> parity * group, group) | uint64_t{Compact(high >> parity * group, group)}
                                                       << 32;
  };
  return {join(a[0], a[1]), join(a[2], a[3]), join(b[0], b[1]), join(b[2], b[3])};
}

MaskWords Broadcasted(const std::byte* bits, uint32_t width) {
  MaskWords words = FromDenseBits(bits, width);
  for (uint64_t& word : words) word = Broadcast(word, width);
  return words;
}

// The first (`which` 0) or second result for one register.
MaskWords MaskResult(const Step& step, const Operands& operands, size_t index, uint32_t which) {
  const uint32_t width = WidthOf(step.type);
  const auto source = [&](int number) { return MaskAt(operands.sources[number], index); };
  switch (step.opcode) {
    using enum Opcode;
    case kMaskPattern:
      return Patterned(static_cast<Pattern>(step.mode), width);
    case kMaskLeading:
      return Leading(step.scalar, width);
    case kMaskLogic: {
      const MaskWords a = source(0);
      const MaskWords b = source(1);
      MaskWords words = MaskAt(operands.mask, index);
      for (size_t i = 0; i < words.size(); ++i)
        words[i] = MaskLogicOf(static_cast<MaskLogic>(step.mode), a[i], b[i], words[i]);
      return words;
    }
    case kMaskInterleave: {
      MaskWords words = SpreadHalf(source(0), which, width);
      const MaskWords odd = SpreadHalf(source(1), which, width);
      for (size_t i = 0; i < words.size(); ++i) words[i] |= odd[i] << width;
      return words;
    }
    case kMaskDeInterleave:
      return CompactBoth(source(0), source(1), which, width);
    case kMaskPack:
      return step.part == 0 ? CompactBoth(source(0), {}, 0, 1) : CompactBoth({}, source(0), 0, 1);
    case kMaskUnPack:
      return SpreadHalf(source(0), step.part, 1);
    case kMaskFromBits:
      return Broadcasted(
          operands.sources[0] + index * kRegisterBytes + step.part * kMaskBytes / width, width);
    case kMaskFromSpr:
      return Broadcasted(operands.sources[0], width);
    default:
      throw std::logic_error("this operation makes no mask");
  }
}

}  // namespace

uint64_t MaskLogicOf(MaskLogic logic, uint64_t a, uint64_t b, uint64_t mask) {
  switch (logic) {
    using enum MaskLogic;
      // clang-format off
    case kMove: return a & mask;
    case kNot: return ~a & mask;
    case kAnd: return a & b & mask;
    case kOr: return (a | b) & mask;
    case kXor: return (a ^ b) & mask;
    default: return (a & mask) | (b & ~mask);
      // clang-format on
  }
}

void ComputeMask(const Step& step, const Operands& operands) {
  const uint32_t results = KindOfResult(step, 1) == RegisterKind::kNone ? 1 : 2;
  for (size_t i = 0; i < operands.registers; ++i) {
    for (uint32_t which = 0; which < results; ++which)
      PutMask(operands.results[which], i, MaskResult(step, operands, i, which));
  }
}

}  // namespace aicsim::isa::reg
