#include "isa/reg/used_bytes.h"

#include <map>
#include <numeric>

#include "isa/arithmetic.h"
#include "isa/reg/compute.h"
#include "isa/reg/ub_access.h"

namespace aicsim::isa::reg {
namespace {

// Whether the step needs a register in this slot. An unaligned store can do without a carry.
bool Needs(const Step& step, Slot slot) {
  using enum Opcode;
  if (slot == kMaskSlot) return step.Has(kMasked);
  if (slot == kMergedSlot) return step.Has(kMerges);
  if (IsComputed(step.opcode)) return KindOfSource(step, slot) != RegisterKind::kNone;
  if (step.opcode == kScatter ||
      (step.opcode == kStore && static_cast<StoreForm>(step.mode) == StoreForm::kInterleave))
    return slot < 2;
  return slot == 0 && IsAnyOf(step.opcode, kStore, kStoreBlocks, kGather, kGatherBlocks, kStoreMask,
                              kStoreUnAlign, kStoreMaskUnAlign);
}

ElementType UnsignedLike(ElementType type) {
  using enum ElementType;
  const uint64_t bytes = Bytes(type);
  return bytes == 1 ? kU8 : bytes == 2 ? kU16 : bytes == 4 ? kU32 : kU64;
}

// Where a step that only moves bytes, or bits of masks, takes each from. It is run on labels to
// find out.
class Shuffle {
 public:
  explicit Shuffle(Step step) {
    step.type = UnsignedLike(step.type);
    step.source_type = UnsignedLike(step.source_type);
    step.flags = 0;
    alignas(kBlockBytes) uint8_t labels[4][kRegisterBytes] = {};
    const auto run = [&](auto& results) {
      if (KindOfResult(step, 0) == RegisterKind::kMask) return RunByBits(step, labels, results);
      const auto bytes = [](uint8_t* at) { return reinterpret_cast<std::byte*>(at); };
      Compute(step, {.sources = {bytes(labels[0]), bytes(labels[1]), bytes(labels[2])},
                     .results = {bytes(results[0]), bytes(results[1])}});
    };
    for (int source = 0; source < 2; ++source)
      std::memset(labels[source], source + 1, kRegisterBytes);
    run(source_);
    for (int source = 0; source < 2; ++source)
      std::iota(labels[source], labels[source] + kRegisterBytes, uint8_t{0});
    run(byte_);
  }

  const std::array<ByteSet, 2>& SourcesOf(const std::array<ByteSet, 2>& results) {
    if (results == last_results_) return last_sources_;
    last_results_ = results;
    last_sources_ = {};
    for (int which = 0; which < 2; ++which) {
      for (uint32_t at = 0; at < kRegisterBytes; ++at) {
        if (results[which].Has(at) && source_[which][at] != 0)
          last_sources_[source_[which][at] - 1].Add(byte_[which][at]);
      }
    }
    return last_sources_;
  }

 private:
  using Labels = uint8_t[kRegisterBytes];

  // A mask has room for one bit of each label at a time.
  static void RunByBits(const Step& step, const Labels* labels, Labels* results) {
    for (int bit = 0; bit < 8; ++bit) {
      alignas(kBlockBytes) std::byte masks[4][kRegisterBytes] = {};
      for (int source = 0; source < 2; ++source) {
        for (uint32_t at = 0; at < kRegisterBytes; ++at)
          masks[source][at / 8] |=
              static_cast<std::byte>((labels[source][at] >> bit & 1) << at % 8);
      }
      Compute(step, {.sources = {masks[0], masks[1]}, .results = {masks[2], masks[3]}});
      for (int which = 0; which < 2; ++which) {
        const ByteSet set = ByteSet::Of(masks[2 + which]);
        for (uint32_t at = 0; at < kRegisterBytes; ++at) results[which][at] |= set.Has(at) << bit;
      }
    }
  }

  alignas(kBlockBytes) uint8_t source_[2][kRegisterBytes] = {};  // From 1; 0 for a zero.
  alignas(kBlockBytes) uint8_t byte_[2][kRegisterBytes] = {};
  std::array<ByteSet, 2> last_results_ = {};
  std::array<ByteSet, 2> last_sources_ = {};
};

}  // namespace

class UsedBytes::Finder {
 public:
  explicit Finder(const KnownMasks& masks) : masks_(masks) {}

  // What the step needs of each operand, to give these bytes of its results.
  std::array<ByteSet, kSlots> Find(const Step& step, const std::array<ByteSet, 2>& results) {
    const ByteSet wanted = results[0] | results[1];
    const ByteSet all = ByteSet::All();
    if (!IsComputed(step.opcode)) return OfAccess(step, results[0]);
    if (wanted.empty() && !step.Has(kUsesAr)) return {};
    const uint32_t width = Bytes(step.source_type);
    const ByteSet active = masks_.BitsOf(step.mask).Active(width);
    switch (step.opcode) {
      using enum Opcode;
      case kInterleave:
      case kDeInterleave:
      case kPack:
      case kUnPack: {
        // The upper half of a widened element may be its sign.
        const uint32_t whole = step.opcode == kUnPack ? 2 * width : 1;
        Shuffle& shuffle = shuffles_.try_emplace(step.call, step).first->second;
        const auto& [a, b] = shuffle.SourcesOf({results[0].Widened(whole), results[1]});
        return {a, b, {}, all, wanted};
      }
      case kReduceBlocks:
      case kReducePairs: {
        const uint32_t each = step.opcode == kReducePairs ? 2 * width : kBlockBytes;
        const ByteSet groups = ByteSet::First(CeilDiv(wanted.Hull().end, Bytes(step.type)) * each);
        return {active & groups, {}, {}, groups, wanted};
      }
      case kReduce:
      case kSqueeze:
      case kUnsqueeze:
      case kHistogram:
        return {active, wanted, {}, all, wanted};
      case kDuplicate:
        return {{{},
                 step.part == 0 ? ByteSet::First(width) : ~ByteSet::First(kRegisterBytes - width),
                 {},
                 wanted.Widened(width),
                 Kept(step, wanted)}};
      case kPermute:
        return {all, wanted.Widened(Bytes(step.type)), {}, all, wanted};
      case kSelect: {
        const ByteSet lanes = wanted.Widened(width);
        return {lanes & active, Kept(step, lanes), {}, lanes, {}};
      }
      case kMaskLogic:
        return OfMaskLogic(step, wanted);
      case kMaskInterleave:
      case kMaskDeInterleave:
      case kMaskPack:
      case kMaskUnPack:
        return OfMaskShuffle(step, results);
      case kMaskFromBits: {
        const uint64_t bytes = kMaskBytes / Bytes(step.type);
        return {ByteSet::Between(step.part * bytes, (step.part + 1) * bytes)};
      }
      default:
        if (step.opcode >= kMaskPattern) return {all, all, all, all, all};
        return OfLanes(step, wanted);
    }
  }

 private:
  // Those of `wanted` that the mask may leave out.
  ByteSet Kept(const Step& step, const ByteSet& wanted) const {
    if (!masks_.IsKnown(step.mask) || Bits(step.type) != Bits(step.source_type)) return wanted;
    return wanted & ~masks_.BitsOf(step.mask).Active(Bytes(step.type));
  }

  std::array<ByteSet, kSlots> OfMaskLogic(const Step& step, const ByteSet& wanted) const {
    const auto logic = static_cast<MaskLogic>(step.mode);
    const ByteSet active = wanted & masks_.BitsOf(step.mask);
    if (logic == MaskLogic::kAnd) {
      const ByteSet both = active & masks_.BitsOf(step.sources[0]) & masks_.BitsOf(step.sources[1]);
      return {both, both, {}, wanted, wanted};
    }
    return {active, logic == MaskLogic::kSelect ? wanted : active, {}, wanted, wanted};
  }

  std::array<ByteSet, kSlots> OfMaskShuffle(const Step& step,
                                            const std::array<ByteSet, 2>& results) {
    const auto& [a, b] = shuffles_.try_emplace(step.call, step).first->second.SourcesOf(results);
    return {a, b};
  }

  // Of a step whose lanes do not meet. Four-bit elements move in pairs.
  std::array<ByteSet, kSlots> OfLanes(const Step& step, const ByteSet& wanted) const {
    const auto [narrow, wide] = std::minmax({Bits(step.type), Bits(step.source_type)});
    const uint32_t lane = std::max(1U, wide / (narrow < 8 ? 4 : 8));
    const ByteSet lanes = wanted.Widened(lane);
    const ByteSet read = lanes & masks_.BitsOf(step.mask).Active(CeilDiv(narrow, 8U)).Widened(lane);
    return {read, read, read, lanes, Kept(step, wanted)};
  }

  std::array<ByteSet, kSlots> OfAccess(const Step& step, const ByteSet& loaded) const {
    std::array<ByteSet, kSlots> used = {};
    const ByteSet& mask = masks_.BitsOf(step.mask);
    const uint32_t lane = LaneBytes(step);
    if (WritesUb(step.opcode)) used[0] = used[1] = StoredBytes(step, mask);
    if (IsUnalignedStore(step.opcode)) used[CarrySlot(step)] = ByteSet::All();
    if (HasIndices(step.opcode)) used[IndexSlot(step)] = IndexBytes(step, mask.Active(lane));
    if (lane != 0 && (WritesUb(step.opcode) || !loaded.empty())) used[kMaskSlot] = ByteSet::All();
    return used;
  }

  const KnownMasks& masks_;
  std::map<uint16_t, Shuffle> shuffles_;  // By call.
};

UsedBytes::UsedBytes(const Program& program, const KnownMasks& masks, bool goes_on)
    : used_(2 * program.steps().size()), unset_(program.steps().size()) {
  Finder finder(masks);
  std::vector<bool> is_read(used_.size());
  for (auto index = static_cast<uint32_t>(unset_.size()); index-- > 0;) {
    const Step& step = program.steps()[index];
    for (uint32_t which = 0; goes_on && which < 2; ++which) {
      if (!is_read[ResultOf(index, which)] && KindOfResult(step, which) != RegisterKind::kNone)
        used_[ResultOf(index, which)] = ByteSet::All();
    }
    if (step.is_given) continue;
    const auto operands = finder.Find(step, {used_[ResultOf(index)], used_[ResultOf(index, 1)]});
    for (Slot slot = 0; slot < kSlots; ++slot) {
      if (const Result operand = step.operand(slot); operand != kNoResult) {
        used_[operand] |= operands[slot];
        is_read[operand] = true;
      } else if (!operands[slot].empty() && Needs(step, slot)) {
        unset_[index] |= 1 << slot;
      }
    }
  }
}

}  // namespace aicsim::isa::reg
