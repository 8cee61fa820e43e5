#include "isa/vector/compare_select.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/errors.h"
#include "isa/vector/lane_reader.h"
#include "isa/vector/modes.h"

namespace aicsim::isa::vector {
namespace {

// A mask with gaps still touches the bytes between its lanes' bits.
Schedule WithoutGaps(Schedule schedule) {
  schedule.mask.has_gaps = false;
  return schedule;
}

Stream BitsOf(const Select& select, const Operand& at) {
  return Stream::Packed(at, 1,
                        select.use == Select::Bits::kSameEachRepeat ? 0 : LanesOf(select.type));
}

template <class Lane>
void CompareLanes(Comparison comparison, const Lane* a, const Lane* b, std::byte* bits,
                  size_t count) {
  // The sign of each difference, as a float, compares with zero as the integers do.
  static constexpr float kZeros[kMaxRun] = {};
  alignas(64) float signs[kMaxRun];
  for (size_t i = 0; i < count; ++i) signs[i] = static_cast<float>((a[i] > b[i]) - (a[i] < b[i]));
  CompareFloats(comparison, signs, kZeros, bits, count);
}

void CompareLanes(Comparison comparison, const float* a, const float* b, std::byte* bits,
                  size_t count) {
  CompareFloats(comparison, a, b, bits, count);
}

template <class Lane>
void CompareAs(const Compare& op, const Memories& memories) {
  const Schedule schedule(op.repeats, LanesOf(op.type));
  LaneReader<Lane> src0(op.src0, op.type, memories, schedule);
  LaneReader<Lane> src1(op.src1, op.type, memories, schedule);
  const Stream dst = Stream::Packed(op.dst, 1, schedule.lanes);
  const Sources sources = {op.src0.stream, op.src1.stream};
  const bool partial = schedule.mask.count() != schedule.lanes;
  ForEachRun(memories, WithoutGaps(schedule), dst, sources, [&](const Run& run) {
    CompareLanes(op.comparison, src0.Read(run.src[0], run.count), src1.Read(run.src[1], run.count),
                 run.dst, run.count);
    if (!partial && run.first < size_t{schedule.body} * schedule.lanes) return;
    const LaneMask mask = schedule.MaskOf(run.first / schedule.lanes);
    for (size_t lane = 0; lane < run.count; ++lane)
      if (!mask.Has(lane % schedule.lanes)) run.dst[lane / 8] &= ~(std::byte{1} << lane % 8);
  });
}

}  // namespace

void Compare::Describe(Description& description) const {
  const bool scalar = src0.is_uniform() || src1.is_uniform();
  Begin(description, scalar ? "Compares" : "Compare");
  RequireType(description, type, {types::kFloats | TypeSet{ElementType::kI32}, types::kAll});
  description.RequireRange("cmpMode", Index(comparison), 0, Index(Comparison::kNe));
  if (description.has().vector.memory_based() && !IsFloat(type) && comparison != Comparison::kEq) {
    description.Fail(FaultKind::kUnsupported,
                     fmt::format("on architecture {}, i32 takes only CMPMODE::EQ",
                                 Index(description.target().arch)));
  }
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0) return;
  const Stream bits = Stream::Packed(dst, 1, schedule.lanes);
  description.work = VectorWork{scalar ? VectorOp::kCompareScalar : VectorOp::kCompare,
                                type,
                                schedule.repeats(),
                                schedule.elements(),
                                WriteTarget(description, bits, WithoutGaps(schedule)),
                                src0.Describe(description, "src0", type, bits, schedule, {true}),
                                src1.Describe(description, "src1", type, bits, schedule, {true})};
}

void Compare::Execute(const Memories& memories) const {
  if (IsFloat(type)) return CompareAs<float>(*this, memories);
  (FitsInt32(type) ? CompareAs<int32_t> : CompareAs<WideInt>)(*this, memories);
}

void Select::Describe(Description& description) const {
  Begin(description, "Select");
  RequireType(description, type, {types::kFloats, types::kAll});
  const Schedule schedule = CheckedSchedule(description, repeats, type);
  if (schedule.repeats() == 0) return;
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
  Operand at = bits;
  if (use == Bits::kIndirect) {
    at = {.address = *memories.At<uint32_t>(bits), .memory = Memory::kUb};
    const uint64_t end = at.address + uint64_t{schedule.repeats()} * schedule.lanes / 8;
    if (end > memories.target.memory_bytes[Index(Memory::kUb)]) {
      throw KernelFault(FaultKind::kOutOfBounds,
                        fmt::format("Select: SetCmpMask gave {:#x} as the address of selMask, "
                                    "which lies outside the UB",
                                    at.address));
    }
  }
  const InputReader a(src0, type, memories, schedule);
  const InputReader b(src1, type, memories, schedule);
  const Sources sources = {src0.stream, src1.stream, BitsOf(*this, at)};
  ForEachRun(memories, schedule, dst, sources, [&](const Run& run) {
    SelectLanes(Bytes(type), run.src[2], a.Elements(run.src[0]), b.Elements(run.src[1]), run.dst,
                run.count);
  });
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

}  // namespace aicsim::isa::vector
