#include "isa/vector/compare_select.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/errors.h"
#include "isa/vector/indirect_mask.h"
#include "isa/vector/lane_reader.h"
#include "isa/vector/modes.h"
#include "isa/vector/undefined_lanes.h"

namespace aicsim::isa::vector {
namespace {

// A mask with gaps still touches the bytes between its lanes' bits.
Schedule WithoutGaps(Schedule schedule) {
  schedule.mask.has_gaps = false;
  return schedule;
}

// In the register, each repeat's bits replace those of the one before.
Stream BitsOf(const Compare& compare) {
  return Stream::Packed(compare.dst, 1,
                        compare.dst.memory == Memory::kSpr ? 0 : LanesOf(compare.type));
}

Stream BitsOf(const Select& select, const Operand& at) {
  return Stream::Packed(at, 1,
                        select.use == Select::Bits::kSameEachRepeat ? 0 : LanesOf(select.type));
}

// compare(run) sets the bits of a run, and those outside the mask are then cleared.
template <class CompareRun>
void ForEachComparison(const Compare& op, const Memories& memories, const Schedule& schedule,
                       CompareRun compare) {
  const Stream dst = BitsOf(op);
  const Sources sources = {op.src0.stream, op.src1.stream};
  const bool partial = schedule.mask.count() != schedule.lanes;
  ForEachRun(memories, WithoutGaps(schedule), dst, sources, [&](const Run& run) {
    compare(run);
    if (!partial && run.first < size_t{schedule.body} * schedule.lanes) return;
    const LaneMask mask = schedule.MaskOf(run.first / schedule.lanes);
    for (size_t lane = 0; lane < run.count; ++lane)
      if (!mask.Has(lane % schedule.lanes)) run.dst[lane / 8] &= ~(std::byte{1} << lane % 8);
  });
}

template <class Lane>
void CompareAs(const Compare& op, const Memories& memories) {
  const Schedule schedule(op.repeats, LanesOf(op.type));
  LaneReader<Lane> src0(op.src0, op.type, memories, schedule);
  LaneReader<Lane> src1(op.src1, op.type, memories, schedule);
  ForEachComparison(op, memories, schedule, [&](const Run& run) {
    const Lane* a = src0.Read(run.src[0], run.count);
    const Lane* b = src1.Read(run.src[1], run.count);
    if constexpr (std::is_same_v<Lane, float>) {
      const bool nan_differs = !memories.target.has().vector.memory_based();
      CompareFloats(op.comparison, nan_differs, a, b, run.dst, run.count);
    } else {
      CompareIntegers(op.comparison, a, b, run.dst, run.count);
    }
  });
}

// Where the bits of a Select lie.
Operand MaskOf(const Select& select, const Memories& memories, const Schedule& schedule) {
  if (select.use != Select::Bits::kIndirect) return select.bits;
  const Operand at = {.address = *memories.At<uint32_t>(select.bits), .memory = Memory::kUb};
  const uint64_t end = at.address + uint64_t{schedule.repeats()} * schedule.lanes / 8;
  if (end > memories.target.memory_bytes[Index(Memory::kUb)]) {
    throw KernelFault(FaultKind::kOutOfBounds,
                      fmt::format("{}: SetCmpMask gave {:#x} as the address of selMask, "
                                  "which lies outside the UB",
                                  select.name, at.address));
  }
  return at;
}

}  // namespace

void Compare::Describe(Description& description) const {
  const bool scalar = src0.is_uniform() || src1.is_uniform();
  Begin(description, name != nullptr ? name : scalar ? "Compares" : "Compare");
  RequireType(description, type, {types::kFloats | TypeSet{ElementType::kI32}, types::kAll});
  description.RequireRange("cmpMode", Index(comparison), 0, Index(Comparison::kNe));
  if (description.has().vector.memory_based() && !IsFloat(type) && comparison != Comparison::kEq) {
    description.Fail(FaultKind::kUnsupported,
                     fmt::format("on architecture {}, i32 takes only CMPMODE::EQ",
                                 Index(description.target().arch)));
  }
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0)
    return RequireInUb(description, repeats, {dst, src0.stream.at, src1.stream.at});
  const Stream bits = BitsOf(*this);
  const bool ends_within_block =
      dst.memory == Memory::kUb && schedule.repeats() * schedule.lanes / 8 % kBlockBytes != 0;
  description.work = VectorWork{scalar ? VectorOp::kCompareScalar : VectorOp::kCompare,
                                type,
                                schedule.repeats(),
                                schedule.elements(),
                                WriteTarget(description, bits, WithoutGaps(schedule)),
                                src0.Describe(description, "src0", type, bits, schedule, {true}),
                                src1.Describe(description, "src1", type, bits, schedule, {true}),
                                ends_within_block ? 1U : 0U};
}

void Compare::Execute(const Memories& memories) const {
  if (IsFloat(type)) return CompareAs<float>(*this, memories);
  (FitsInt32(type) ? CompareAs<int32_t> : CompareAs<WideInt>)(*this, memories);
}

void Compare::Follow(const Shadow& shadow) const {
  const Schedule schedule(repeats, LanesOf(type));
  const ShadowReader a(shadow, src0, type, schedule);
  const ShadowReader b(shadow, src1, type, schedule);
  ForEachComparison(*this, shadow.bits, schedule, [&](const Run& run) {
    uint8_t flags[kMaxRun] = {};
    a.Flag(run.src[0], run.count, flags);
    b.Flag(run.src[1], run.count, flags);
    SetUndefined(run.dst, 1, run.count, flags);
  });
}

void Select::Describe(Description& description) const {
  Begin(description, name);
  RequireType(description, type, {types::kFloats, types::kAll});
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0)
    return RequireInUb(description, repeats, {dst.at, src0.stream.at, src1.stream.at});
  description.steered = true;
  RequireOperand(description, "selMask", bits);
  if (use == Bits::kIndirect) {
    description.Read("selMask", bits, {sizeof(uint32_t)});
  } else {
    Touch(description, AccessKind::kRead, "selMask", BitsOf(*this, bits), WithoutGaps(schedule));
  }
  description.work = VectorWork{VectorOp::kSelect,
                                type,
                                schedule.repeats(),
                                schedule.elements(),
                                WriteTarget(description, dst, schedule),
                                src0.Describe(description, "src0", type, dst, schedule),
                                src1.Describe(description, "src1", type, dst, schedule)};
}

void Select::Execute(const Memories& memories) const {
  const Schedule schedule(repeats, LanesOf(type));
  const Operand at = MaskOf(*this, memories, schedule);
  const InputReader a(src0, type, memories, schedule);
  const InputReader b(src1, type, memories, schedule);
  const Sources sources = {src0.stream, src1.stream, BitsOf(*this, at)};
  ForEachRun(memories, schedule, dst, sources, [&](const Run& run) {
    SelectLanes(Bytes(type), run.src[2], a.Elements(run.src[0]), b.Elements(run.src[1]), run.dst,
                run.count);
  });
}

void Select::Follow(const Shadow& shadow) const {
  if (use == Bits::kIndirect) {
    shadow.has_undefined_address = shadow.AnyUndefined(bits, {sizeof(uint32_t)});
    if (shadow.has_undefined_address) return shadow.SetResults(true);
    if (shadow.values == nullptr) return shadow.SetResults(false);
  }
  const Schedule schedule(repeats, LanesOf(type));
  const Input mask = Input::Of(
      BitsOf(*this, shadow.values != nullptr ? MaskOf(*this, *shadow.values, schedule) : bits));
  const ShadowReader a(shadow, src0, type, schedule);
  const ShadowReader b(shadow, src1, type, schedule);
  ShadowReader choices(shadow, mask, type, schedule);
  ForEachRun(shadow.bits, schedule, dst, {src0.stream, src1.stream, mask.stream},
             [&](const Run& run) {
               const size_t size = Bytes(type);
               const std::byte* first = a.Bits(run.src[0]);
               const std::byte* second = b.Bits(run.src[1]);
               uint8_t undecided[kMaxRun] = {};
               FlagUndefined(run.src[2], 1, run.count, undecided);
               if (const std::byte* chosen = choices.Values(run)) {
                 SelectLanes(size, chosen, first, second, run.dst, run.count);
               } else {
                 for (size_t i = 0; i < run.count * size; ++i) run.dst[i] = first[i] & second[i];
               }
               for (size_t lane = 0; lane < run.count; ++lane) {
                 if (undecided[lane] != 0) std::memset(run.dst + lane * size, UINT8_MAX, size);
               }
             });
}

std::optional<Access> IndirectMaskOf(const InstructionType& type, const void* instruction,
                                     const Memories& memories) {
  if (&type != &kInstructionType<Select>) return std::nullopt;
  const auto& select = *static_cast<const Select*>(instruction);
  if (select.use != Select::Bits::kIndirect) return std::nullopt;
  const Schedule schedule(select.repeats, LanesOf(select.type));
  try {
    return Access{MaskOf(select, memories, schedule),
                  {uint64_t{schedule.repeats()} * schedule.lanes / 8}};
  } catch (const KernelFault&) {
    return std::nullopt;
  }
}

void MoveCompareMask::Describe(Description& description) const {
  Begin(description, name);
  RequireOperand(description, "dst", dst, kCompareMaskBytes);
  RequireOperand(description, "src", src, kCompareMaskBytes);
  description.Write("dst", dst, {kCompareMaskBytes});
  // Only as many bytes matter as the Select that follows uses, and it may use as few as two.
  description.Touch(AccessKind::kRead, "src", src,
                    {std::min<uint64_t>(kCompareMaskBytes, src.extent)}, false);
  description.work = VectorWork{VectorOp::kCopy, ElementType::kU16, 1, kCompareMaskBytes / 2};
}

void MoveCompareMask::Execute(const Memories& memories) const {
  std::memcpy(memories.At(dst), memories.At(src), kCompareMaskBytes);
}

void MoveCompareMask::Follow(const Shadow& shadow) const {
  shadow.SetResults(false);
  std::memcpy(shadow.bits.At(dst), shadow.bits.At(src), std::min(kCompareMaskBytes, src.extent));
}

}  // namespace aicsim::isa::vector
