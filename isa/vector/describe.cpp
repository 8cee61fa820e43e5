#include "isa/vector/describe.h"

#include <fmt/core.h>

#include <algorithm>

namespace aicsim::isa::vector {
namespace {

// One access for each series of equal, evenly spaced runs.
void TouchRepeats(Description& description, AccessKind kind, const char* parameter,
                  const Stream& stream, const LaneMask& mask, uint32_t first, uint32_t count) {
  uint64_t start = 0;
  Bursts series = {0, 0, 0, count, stream.repeat_stride};
  const auto flush = [&] {
    if (series.count == 0) return;
    const Operand at = stream.at + (uint64_t{first} * stream.repeat_stride + start);
    description.Touch(kind, parameter, at, Simplified(series));
  };
  ForEachRun(stream, mask, [&](uint64_t offset, uint32_t, uint32_t bytes) {
    if (series.count == 1 && offset >= start) series.stride = offset - start;
    if (bytes == series.length && offset == start + series.count * series.stride) {
      ++series.count;
      return;
    }
    flush();
    start = offset;
    series = {bytes, 1, 0, count, stream.repeat_stride};
  });
  flush();
}

}  // namespace

Bursts Simplified(Bursts bursts) {
  if (bursts.outer_stride == 0) bursts.outer_count = 1;
  if (bursts.stride == 0) bursts.count = 1;
  if (bursts.count == 1) bursts = {bursts.length, bursts.outer_count, bursts.outer_stride};
  if (bursts.outer_stride == bursts.count * bursts.stride)
    bursts = {bursts.length, bursts.count * bursts.outer_count, bursts.stride};
  if (bursts.outer_count == 1 && bursts.stride <= bursts.length) return {bursts.span()};
  return bursts;
}

void Begin(Description& description, const char* name) {
  description.name = name;
  description.pipe = Pipe::kVector;
}

void RequireType(const Description& description, ElementType type,
                 const SupportedTypes& supported) {
  const TypeSet set =
      description.has().vector.memory_based() ? supported.memory_based : supported.register_based;
  if (set.Has(type)) return;
  std::string names;
  for (int i = 0; i < kElementTypeCount; ++i) {
    const auto other = static_cast<ElementType>(i);
    if (set.Has(other)) names += fmt::format("{}{}", names.empty() ? "" : ", ", Name(other));
  }
  const int arch = Index(description.target().arch);
  description.Fail(FaultKind::kUnsupported,
                   names.empty() ? fmt::format("architecture {} does not have it", arch)
                                 : fmt::format("{} is not supported on architecture {}; use {}",
                                               Name(type), arch, names));
}

void FailTypes(const Description& description, ElementType from, ElementType to) {
  description.Fail(FaultKind::kUnsupported,
                   fmt::format("{} to {} is not supported on architecture {}", Name(from), Name(to),
                               Index(description.target().arch)));
}

void RequireOperand(const Description& description, const char* parameter, const Operand& at,
                    uint32_t alignment) {
  if (at.memory != Memory::kSpr) description.RequireMemory(parameter, at, Memory::kUb);
  description.RequireAligned(parameter, at, alignment);
}

void RequireApart(const Description& description, const Access& dst, const Access& src) {
  if (Intersect({dst.begin(), dst.end()}, {src.begin(), src.end()}).empty()) return;
  const ByteRange shared = SharedBytes(dst, src);
  if (shared.empty()) return;
  description.Fail(FaultKind::kParameter,
                   fmt::format("{} and {} may not overlap, but share UB address {:#x}", dst.name,
                               src.name, shared.begin));
}

Schedule CheckedSchedule(const Description& description, const Repeats& repeats,
                         ElementType widest) {
  if (repeats.counter_mode) {
    if (repeats.mask[0] > INT32_MAX) {
      description.Fail(FaultKind::kState,
                       fmt::format("the mask is in counter mode, where {:#x} is no element count; "
                                   "call SetMaskNorm first, or set a count",
                                   repeats.mask[0]));
    }
  } else {
    description.RequireRange("repeatTime", repeats.times, 0, kMaxRepeats);
    if (Bits(widest) < 16) {
      description.Fail(FaultKind::kUnsupported,
                       fmt::format("{} takes a count, not a mask", Name(widest)));
    }
  }
  return {repeats, LanesOf(widest)};
}

void RequireInUb(const Description& description, const Repeats& repeats,
                 std::initializer_list<Operand> operands) {
  if (repeats.times == 0 && !repeats.counter_mode) return;
  const uint32_t size = description.target().memory_bytes[Index(Memory::kUb)];
  for (const Operand& at : operands) {
    if (at.memory != Memory::kUb || at.address < size) continue;
    description.Fail(FaultKind::kOutOfBounds,
                     fmt::format("an operand starts at {:#x}, past the end of UB ({} bytes), which "
                                 "traps even under an empty mask",
                                 at.address, size));
  }
}

VectorStream Touch(Description& description, AccessKind kind, const char* parameter,
                   const Stream& stream, const Schedule& schedule) {
  if (schedule.IsDense(stream)) {
    description.Touch(kind, parameter, stream.at, {stream.Bytes(schedule.elements())});
  } else {
    if (schedule.body != 0)
      TouchRepeats(description, kind, parameter, stream, schedule.mask, 0, schedule.body);
    if (schedule.tail != 0)
      TouchRepeats(description, kind, parameter, stream, {schedule.tail}, schedule.body, 1);
  }
  if (stream.at.memory != Memory::kUb) return {};
  const uint64_t bytes = stream.Bytes(schedule.MaskOf(0).end) + stream.block_bytes - 1;
  return {static_cast<uint32_t>(stream.at.address),
          static_cast<uint16_t>(stream.block_stride / kBlockBytes),
          static_cast<uint16_t>(stream.repeat_stride / kBlockBytes),
          static_cast<uint8_t>(bytes >> std::countr_zero(stream.block_bytes))};
}

VectorStream ReadSource(Description& description, const char* parameter, const Stream& src,
                        const Stream& dst, const Schedule& schedule, OverlapRule rule) {
  if (!src) return {};
  RequireOperand(description, parameter, src.at);
  CheckOverlap(description, dst, schedule, parameter, src, schedule, rule);
  return Touch(description, AccessKind::kRead, parameter, src, schedule);
}

VectorStream WriteTarget(Description& description, const Stream& dst, const Schedule& schedule,
                         AccessKind kind) {
  RequireOperand(description, "dst", dst.at, dst.block_bytes);
  if (dst.block_stride == 0 && dst.Bytes(schedule.MaskOf(0).end) > dst.block_bytes) {
    description.Fail(FaultKind::kParameter,
                     "the block stride of dst is 0, which leaves the result undefined");
  }
  return Touch(description, kind, "dst", dst, schedule);
}

}  // namespace aicsim::isa::vector
