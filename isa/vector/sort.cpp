#include "isa/vector/sort.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/shadow.h"
#include "isa/simd/targets.h"
#include "isa/vector/modes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "isa/vector/sort.cpp"
#include <hwy/foreach_target.h>

#include "isa/simd/lanes-inl.h"
#include "isa/workroom.h"

HWY_BEFORE_NAMESPACE();
namespace aicsim::isa::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr size_t kEntries = Sort32::kEntries;

// An entry's place is the number of entries that go before it. Counting them takes no branch.
HWY_INLINE void Rank(const int32_t* keys, int32_t* places) {
  constexpr hn::ScalableTag<int32_t> d;
  constexpr size_t kLanes = hn::MaxLanes(d);
  HWY_UNROLL(2)
  for (size_t first = 0; first < kEntries; first += kLanes) {
    const auto own = hn::LoadU(d, keys + first);
    // An earlier entry also wins a tie.
    const auto lowered = hn::Sub(own, hn::Set(d, 1));
    auto before = hn::Zero(d);
    HWY_UNROLL(32)
    for (size_t other = 0; other < kEntries; ++other) {
      const auto is_later =
          hn::Gt(hn::Iota(d, static_cast<int32_t>(first)), hn::Set(d, static_cast<int32_t>(other)));
      const auto wins = hn::Gt(hn::Set(d, keys[other]), hn::IfThenElse(is_later, lowered, own));
      before = hn::Sub(before, hn::VecFromMask(d, wins));
    }
    hn::StoreU(before, d, places + first);
  }
}

template <class Score>
HWY_INLINE void SortGroupsOf(const Sort32& op, const Memories& memories) {
  const auto* scores = memories.At<Score>(op.scores);
  const auto* indices = memories.At<uint32_t>(op.indices);
  auto* sorted = memories.At<SortEntry>(op.dst);
  for (int32_t left = op.repeat_times; left > 0; --left) {
    alignas(64) SortEntry entries[kEntries];
    alignas(64) int32_t keys[kEntries];
    alignas(64) int32_t places[kEntries];
    for (size_t i = 0; i < kEntries; ++i) {
      entries[i] = {scores[i], indices[i]};
      keys[i] = SortKey(8 * sizeof(Score), scores[i]);
    }
    Rank(keys, places);
    // Plain loads of the places beat the lane extractions that a compiler would choose.
    const volatile int32_t* place = places;
    HWY_UNROLL(32)
    for (size_t i = 0; i < kEntries; ++i)
      std::memcpy(sorted + place[i], entries + i, sizeof(SortEntry));
    scores += kEntries;
    indices += kEntries;
    sorted += kEntries;
  }
}

void SortGroups(const Sort32& op, const Memories& memories) {
  op.type == ElementType::kF16 ? SortGroupsOf<uint16_t>(op, memories)
                               : SortGroupsOf<uint32_t>(op, memories);
}

}  // namespace aicsim::isa::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace aicsim::isa::vector {
namespace {

HWY_EXPORT(SortGroups);

constexpr SupportedTypes kScores = {types::kFloats, types::kFloats};

constexpr uint32_t kLongestList = 4095;

uint32_t ListCount(const MergeSort& op) { return std::bit_width(op.valid_bits); }

uint64_t TotalLength(const MergeSort& op) {
  return std::accumulate(op.lengths, op.lengths + ListCount(op), uint64_t{0});
}

// The chip repeats only a full merge of four equal lists that follow each other.
uint32_t RepeatsOf(const MergeSort& op) {
  bool repeatable = ListCount(op) == MergeSort::kLists && !op.stop_when_exhausted;
  for (uint32_t i = 1; i < MergeSort::kLists; ++i) {
    repeatable &=
        op.lengths[i] == op.lengths[0] &&
        op.lists[i].address == op.lists[i - 1].address + op.lengths[0] * sizeof(SortEntry);
  }
  return repeatable ? op.repeat_times : std::min(op.repeat_times, 1U);
}

// After a sort of the real scores with the indices' undefined bits.
void DefineScores(const Shadow& shadow, const Operand& sorted, uint64_t entries) {
  shadow.Set(sorted, {sizeof(SortEntry::score), static_cast<uint32_t>(entries), sizeof(SortEntry)},
             false);
}

}  // namespace

void Sort32::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, kScores);
  description.RequireRange("repeatTime", repeat_times, 0, kMaxRepeats);
  if (repeat_times == 0) return;
  const uint64_t entries = static_cast<uint64_t>(repeat_times) * kEntries;
  description.steered = true;
  RequireOperand(description, "dst", dst);
  RequireOperand(description, "src0", scores);
  RequireOperand(description, "src1", indices);
  description.Write("dst", dst, {entries * sizeof(SortEntry)});
  description.Read("src0", scores, {Bytes(type, entries)});
  description.Read("src1", indices, {entries * sizeof(uint32_t)});
  const Schedule schedule(Repeats::Counted(entries), kEntries);
  const Stream sorted = Stream::Packed(dst, 8 * sizeof(SortEntry), kEntries);
  CheckOverlap(description, sorted, schedule, "src0", Stream::Packed(scores, Bits(type), kEntries),
               schedule, {true});
  CheckOverlap(description, sorted, schedule, "src1", Stream::Packed(indices, 32, kEntries),
               schedule, {true});
  description.work = VectorWork{VectorOp::kSort32, type, schedule.repeats(), entries};
}

void Sort32::Execute(const Memories& memories) const {
  HWY_DYNAMIC_DISPATCH(SortGroups)(*this, memories);
}

// One undefined score can move every entry of its group.
void Sort32::Follow(const Shadow& shadow) const {
  for (uint64_t first = 0; first < uint64_t{kEntries} * repeat_times; first += kEntries) {
    const Operand sorted = dst + first * sizeof(SortEntry);
    const Operand group = scores + Bytes(type, first);
    const bool undecided = shadow.AnyUndefined(group, {Bytes(type, kEntries)});
    if (undecided || shadow.values == nullptr) {
      shadow.Set(sorted, {kEntries * sizeof(SortEntry)}, undecided);
      continue;
    }
    Sort32{type, 1, sorted, shadow.Real(group), indices + first * sizeof(uint32_t)}.Execute(
        shadow.bits);
    DefineScores(shadow, sorted, kEntries);
  }
}

void MergeSort::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, kScores);
  if (valid_bits != 3 && valid_bits != 7 && valid_bits != 15) {
    description.Fail(FaultKind::kParameter,
                     fmt::format("validBit is {}, but must be 3, 7 or 15", valid_bits));
  }
  description.RequireRange("repeatTimes", repeat_times, 0, kMaxRepeats);
  const uint32_t repeats = RepeatsOf(*this);
  if (repeats != repeat_times) {
    description.Warn(FaultKind::kParameter,
                     "repeatTimes has no effect unless four lists of one length follow each other "
                     "and ifExhaustedSuspension is false");
  }
  const uint64_t bytes = TotalLength(*this) * sizeof(SortEntry);
  if (bytes * repeats == 0) return;
  description.steered = true;
  RequireOperand(description, "dst", dst);
  description.Touch(AccessKind::kWrite, "dst", dst, {bytes * repeats}, !stop_when_exhausted);
  constexpr const char* kNames[kLists] = {"src1", "src2", "src3", "src4"};
  for (uint32_t i = 0; i < ListCount(*this); ++i) {
    description.RequireRange("elementLengths", lengths[i], 0, kLongestList);
    if (lengths[i] == 0) continue;
    RequireOperand(description, kNames[i], lists[i], sizeof(SortEntry));
    // Repeats run on past the first tensors, through the lists that follow them.
    Operand list = lists[i];
    if (repeats > 1 && list.address < Workroom(description.target()).address)
      list.extent = kUnknownExtent;
    description.Read(kNames[i], list, {lengths[i] * sizeof(SortEntry), repeats, bytes});
    RequireApart(description, description.accesses.front(), description.accesses.back());
  }
  description.Write("the merge counts", kMergedCounts, {kLists * sizeof(uint16_t)});
  const uint64_t entries = TotalLength(*this) * repeats;
  description.work = VectorWork{VectorOp::kMrgSort, type,
                                static_cast<uint32_t>(CeilDiv(entries, Sort32::kEntries)), entries};
}

void MergeSort::Execute(const Memories& memories) const {
  const uint64_t total = TotalLength(*this);
  auto* out = memories.At<SortEntry>(dst);
  // The low half of a key tells its place, which also breaks ties for the earlier list. The next
  // key of a list is then one load away.
  constexpr uint32_t kPlaces = kLongestList + 1;
  thread_local std::vector<int64_t> room(size_t{kLists} * kPlaces);
  int64_t* const keys = room.data();
  for (uint32_t repeat = 0; repeat < RepeatsOf(*this) && total != 0; ++repeat) {
    const SortEntry* entries[kLists] = {};
    int64_t heads[kLists];
    for (uint32_t list = 0; list < kLists; ++list) {
      const uint32_t length = list < ListCount(*this) ? lengths[list] : 0;
      const uint32_t first = list * kPlaces;
      if (length != 0) entries[list] = memories.At<SortEntry>(lists[list]) + repeat * total;
      for (uint32_t i = 0; i < length; ++i)
        keys[first + i] = int64_t{SortKey(Bits(type), entries[list][i].score)} << 32 | ~(first + i);
      keys[first + length] = INT64_MIN;
      heads[list] = keys[first];
    }
    uint16_t taken[kLists] = {};
    for (uint64_t i = 0; i < total; ++i) {
      const int64_t best = std::max(std::max(heads[0], heads[1]), std::max(heads[2], heads[3]));
      const uint32_t place = ~static_cast<uint32_t>(best);
      const int64_t next = keys[place + 1];
      *out++ = entries[place / kPlaces][place % kPlaces];
      taken[place / kPlaces] = place % kPlaces + 1;
      if (stop_when_exhausted && next == INT64_MIN) break;
      for (int64_t& head : heads) head = __builtin_unpredictable(head == best) ? next : head;
    }
    std::memcpy(memories.At(kMergedCounts), taken, sizeof(taken));
  }
}

void MergeSort::Follow(const Shadow& shadow) const {
  const uint64_t total = TotalLength(*this);
  const uint32_t repeats = RepeatsOf(*this);
  const auto scores_of = [&](uint32_t list, uint64_t bytes, uint32_t count) {
    return Bursts{bytes, lengths[list], sizeof(SortEntry), count, total * sizeof(SortEntry)};
  };
  std::array<bool, kMaxRepeats> undecided{};
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    for (uint32_t list = 0; list < ListCount(*this); ++list) {
      undecided[repeat] |= shadow.AnyUndefined(lists[list] + repeat * total * sizeof(SortEntry),
                                               scores_of(list, Bytes(type), 1));
    }
  }
  if (shadow.values == nullptr) {
    shadow.SetResults(false);
  } else {
    for (uint32_t list = 0; list < ListCount(*this); ++list) {
      ForEachBurst(0, scores_of(list, sizeof(SortEntry::score), repeats),
                   [&](uint64_t at, uint64_t bytes) {
                     std::memcpy(shadow.bits.At(lists[list] + at),
                                 shadow.values->At(lists[list] + at), bytes);
                   });
    }
    Execute(shadow.bits);
    const uint16_t* taken = shadow.bits.At<uint16_t>(kMergedCounts);
    DefineScores(shadow, dst, std::accumulate(taken, taken + kLists, uint64_t{0}) * repeats);
  }
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    if (undecided[repeat])
      shadow.Set(dst + repeat * total * sizeof(SortEntry), {total * sizeof(SortEntry)}, true);
  }
  shadow.Set(kMergedCounts, {kLists * sizeof(uint16_t)}, stop_when_exhausted && undecided[0]);
}

}  // namespace aicsim::isa::vector
#endif
