#include "isa/vector/reduce.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "isa/arithmetic.h"
#include "isa/shadow.h"
#include "isa/simd/convert.h"
#include "isa/vector/conversions.h"
#include "isa/vector/modes.h"

namespace aicsim::isa::vector {
namespace {

// Repeats are folded in batches, since the last levels of one tree would not fill a host vector.
constexpr uint32_t kBatch = 16;
constexpr uint32_t kMaxLanes = LanesOf(ElementType::kF16);

bool FindsExtreme(const Reduce& op) {
  return op.group == Group::kRepeat && op.reduction != Reduction::kSum;
}

// The target, as a stream whose lanes are the groups of a repeat.
struct Results {
  uint32_t group_lanes;
  Stream stream;
  Schedule schedule;

  Results(const Reduce& op, const Schedule& source, Arch arch)
      : group_lanes(op.group == Group::kPair    ? 2
                    : op.group == Group::kBlock ? source.lanes / kRepeatBlocks
                                                : source.lanes) {
    const uint32_t groups = source.lanes / group_lanes;
    const uint32_t bits = !FindsExtreme(op) || op.order == ExtremeOrder::kValue ? Bits(op.type)
                          : op.order == ExtremeOrder::kIndex                    ? 32
                                                                                : 2 * Bits(op.type);
    stream = Stream::Packed(op.dst, bits, groups);
    stream.repeat_stride *= op.dst.memory == Memory::kSpr ? 0 : op.dst_repeat_stride;
    // A memory-based unit skips the groups that have no lane in the mask.
    const bool skips = CapabilitiesOf(arch).vector.memory_based();
    Repeats written = Repeats::Whole(source.repeats());
    if (skips && op.repeats.counter_mode) {
      written = Repeats::Counted(CeilDiv(op.repeats.mask[0], group_lanes));
    } else if (skips) {
      written.mask[0] = 0;
      source.mask.ForEachRun([&](uint32_t first, uint32_t end) {
        const uint32_t count = (end - 1) / group_lanes - first / group_lanes + 1;
        written.mask[0] |= UINT64_MAX >> (64 - count) << first / group_lanes;
      });
    }
    schedule = {written, groups};
  }
};

// Lanes outside the mask get the value that leaves a result as it is.
void LoadRepeat(const Reduce& op, const Memories& memories, const Schedule& schedule,
                uint32_t repeat, float* to) {
  alignas(64) std::byte staging[kRepeatBytes];
  const LaneMask mask = schedule.MaskOf(repeat);
  simd::Widen(op.type, ReadRepeat(memories, op.src, repeat, mask.end, staging), to, mask.end);
  const float identity = IdentityOf(op.reduction);
  uint32_t done = 0;
  mask.ForEachRun([&](uint32_t first, uint32_t end) {
    std::fill(to + done, to + first, identity);
    done = end;
  });
  std::fill(to + done, to + schedule.lanes, identity);
}

uint32_t FirstLane(const LaneMask& mask, const float* values, float wanted) {
  auto lane = static_cast<uint32_t>(FindFloat(values, mask.end, wanted));
  // An identity outside the mask may match first, and a saturated result may match nothing.
  if (lane == mask.end) lane = 0;
  while (!mask.Has(lane) && lane + 1 < mask.end) ++lane;
  return lane;
}

uint64_t Ordered(const Reduce& op, uint64_t value, uint64_t index) {
  switch (op.order) {
    case ExtremeOrder::kValueIndex:
      return value | index << Bits(op.type);
    case ExtremeOrder::kIndexValue:
      return index | value << Bits(op.type);
    case ExtremeOrder::kValue:
      return value;
    default:
      return index;
  }
}

VectorOp OpOf(const Reduce& op) {
  using enum VectorOp;
  constexpr VectorOp kOps[][3] = {{kPairSum, kPairSum, kPairSum},
                                  {kBlockSum, kBlockMax, kBlockMin},
                                  {kRepeatSum, kRepeatMax, kRepeatMin}};
  if (op.dst.memory == Memory::kSpr) return kRunningSum;
  return op.is_running ? kRunningExtreme : kOps[Index(op.group)][Index(op.reduction)];
}

}  // namespace

bool Beats(Reduction reduction, float value, float best) {
  if (std::isnan(best)) return false;
  return std::isnan(value) || (reduction == Reduction::kMax ? value > best : value < best);
}

void Reduce::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, {types::kFloats, types::kFloats});
  description.RequireRange("order", Index(order), 0, Index(ExtremeOrder::kIndex));
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0) return RequireInUb(description, repeats, {dst, src.at});
  const Results results(*this, schedule, description.target().arch);
  const uint64_t result_bytes = results.stream.Bytes(results.schedule.lanes);
  RequireOperand(description, "dst", dst, std::min<uint64_t>(result_bytes, kBlockBytes));
  RequireOperand(description, "src", src.at);
  CheckOverlap(description, results.stream, results.schedule, "src", src, schedule, {true});
  if (FindsExtreme(*this)) description.Write("the extreme register", kExtreme, {sizeof(uint64_t)});

  const bool writes_parts = dst.memory == Memory::kUb && result_bytes < kBlockBytes;
  description.work =
      VectorWork{OpOf(*this),
                 type,
                 schedule.repeats(),
                 schedule.elements(),
                 Touch(description, AccessKind::kWrite, "dst", results.stream, results.schedule),
                 Touch(description, AccessKind::kRead, "src", src, schedule),
                 {},
                 writes_parts ? schedule.repeats() : 0};
}

void Reduce::Execute(const Memories& memories) const {
  const Schedule schedule(repeats, LanesOf(type));
  const Results results(*this, schedule, memories.target.arch);
  const uint32_t groups = results.schedule.lanes;
  const Arithmetic arithmetic = ArithmeticOf(reduction);
  const bool wants_index = FindsExtreme(*this) && order != ExtremeOrder::kValue;
  alignas(64) float values[kBatch * kMaxLanes + kFoldSlack];
  alignas(64) float lanes[kMaxLanes];
  alignas(64) std::byte narrow[kBatch * kRepeatBytes / 2];
  float running[2 + kFoldSlack] = {};  // The sum or the extreme so far, and the next term.
  uint32_t best_repeat = 0;
  alignas(64) std::byte staging[kBatch * kRepeatBytes];
  const auto is_whole = [&](uint32_t repeat) {
    return repeat < schedule.body && schedule.mask.count() == schedule.lanes;
  };
  const auto index_in = [&](uint32_t repeat, float value) {
    if (is_whole(repeat)) {
      const std::byte* elements = ReadRepeat(memories, src, repeat, schedule.lanes, staging);
      return FirstLane(schedule.mask, Load(type, elements, lanes, schedule.lanes), value);
    }
    LoadRepeat(*this, memories, schedule, repeat, lanes);
    return FirstLane(schedule.MaskOf(repeat), lanes, value);
  };

  for (uint32_t first = 0; first < schedule.repeats(); first += kBatch) {
    const uint32_t count = std::min(kBatch, schedule.repeats() - first);
    const size_t total = size_t{count} * schedule.lanes;
    if (is_whole(first + count - 1)) {
      simd::Widen(type, ReadRepeats(memories, src, schedule, first, count, staging), values, total);
    } else {
      for (uint32_t i = 0; i < count; ++i)
        LoadRepeat(*this, memories, schedule, first + i, values + size_t{i} * schedule.lanes);
    }
    std::fill_n(values + total, kFoldSlack, 0.0f);
    FoldPairs(arithmetic, type, saturate, std::countr_zero(results.group_lanes), values, total);
    simd::Narrow(type, values, narrow, size_t{count} * groups, saturate);

    // The index is found before the batch's results are stored, since they may cover its source.
    if (FindsExtreme(*this)) {
      for (uint32_t i = 0; i < count; ++i) {
        if (first + i != 0 && !Beats(reduction, values[i], running[0])) continue;
        running[0] = values[i];
        best_repeat = first + i;
      }
      if (best_repeat >= first) {
        uint32_t extreme[2] = {0, best_repeat * schedule.lanes + index_in(best_repeat, running[0])};
        simd::Narrow(type, running, extreme, 1, saturate);
        std::memcpy(memories.At(kExtreme), extreme, sizeof(extreme));
      }
    }
    if (!wants_index && dst.memory != Memory::kSpr && is_whole(first + count - 1) &&
        results.schedule.IsDense(results.stream)) {
      const Operand at = dst + uint64_t{first} * results.stream.repeat_stride;
      std::memcpy(memories.At(at), narrow, Bytes(type, size_t{count} * groups));
      continue;
    }
    for (uint32_t i = 0; i < count; ++i) {
      const std::byte* result = narrow + Bytes(type, size_t{i} * groups);
      uint64_t word = 0;
      if (dst.memory == Memory::kSpr) {
        running[1] = values[i];
        FoldPairs(arithmetic, type, saturate, 1, running, 2);
        continue;
      }
      if (wants_index) {
        std::memcpy(&word, result, Bytes(type));
        word = Ordered(*this, word, index_in(first + i, values[i]));
        result = reinterpret_cast<const std::byte*>(&word);
      }
      WriteRepeat(memories, results.stream, first + i, results.schedule.MaskOf(first + i), result);
    }
  }
  if (dst.memory == Memory::kSpr && schedule.repeats() != 0)
    simd::Narrow(type, running, memories.At(dst), 1, saturate);
}

void Reduce::Follow(const Shadow& shadow) const {
  const Schedule schedule(repeats, LanesOf(type));
  const Results results(*this, schedule, shadow.bits.target.arch);
  bool any = false;
  for (uint32_t repeat = 0; repeat < schedule.repeats(); ++repeat) {
    const LaneMask mask = schedule.MaskOf(repeat);
    alignas(64) std::byte staging[kRepeatBytes];
    uint8_t lanes[kMaxLanes] = {};
    uint8_t groups[kMaxLanes] = {};
    FlagUndefined(ReadRepeat(shadow.bits, src, repeat, mask.end, staging), Bits(type), mask.end,
                  lanes);
    for (uint32_t lane = 0; lane < mask.end; ++lane) {
      if (lanes[lane] == 0 || !mask.Has(lane)) continue;
      groups[lane / results.group_lanes] = 1;
      any = true;
    }
    SetUndefined(staging, results.stream.bits, results.schedule.lanes, groups);
    WriteRepeat(shadow.bits, results.stream, repeat, results.schedule.MaskOf(repeat), staging);
  }
  if (dst.memory == Memory::kSpr) shadow.Set(dst, {Bytes(type)}, any);
  if (FindsExtreme(*this)) shadow.Set(kExtreme, {sizeof(uint64_t)}, any);
}

}  // namespace aicsim::isa::vector
