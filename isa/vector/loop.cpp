#include "isa/vector/loop.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "isa/arithmetic.h"
#include "isa/vector/describe.h"
#include "isa/workroom.h"

namespace aicsim::isa::vector {
namespace {

std::byte* StartOf(const Memories& memories, const Stream& stream, uint32_t repeat) {
  return memories.At(stream.at) + uint64_t{repeat} * stream.repeat_stride;
}

// Blocks and single elements are the usual runs, and too short to be worth a call.
void CopyRun(std::byte* to, const std::byte* from, size_t bytes) {
  if (bytes == kBlockBytes) {
    std::memcpy(to, from, kBlockBytes);
  } else if (bytes == 4) {
    std::memcpy(to, from, 4);
  } else if (bytes == 2) {
    std::memcpy(to, from, 2);
  } else {
    std::memcpy(to, from, bytes);
  }
}

void GatherBlocks(const std::byte* from, const Stream& stream, uint32_t lanes, std::byte* to) {
  const uint64_t bytes = stream.Bytes(lanes);
  const auto [step, stride] = std::pair(stream.block_bytes, stream.block_stride);
  // Copying whole blocks is quicker, and the UB has slack for it.
  for (uint32_t done = 0; done < bytes; done += step, from += stride)
    std::memcpy(to + done, from, kBlockBytes);
}

// Whether later repeats are meant to read what earlier ones write.
bool Accumulates(const Stream& dst, const Sources& sources) {
  return sources[1] && sources[1].at.address == dst.at.address &&
         (sources[1].repeat_stride == 0 || dst.repeat_stride == 0);
}

// Whether a plain forward pass could overwrite part of a source before reading it.
bool Overtakes(const Stream& dst, const Stream& src, const Schedule& schedule) {
  if (!src || src.at.memory != Memory::kUb || dst.at.memory != Memory::kUb) return false;
  const bool trails = dst.at.address <= src.at.address && dst.bits <= src.bits &&
                      dst.repeat_stride <= src.repeat_stride &&
                      dst.block_stride <= src.block_stride &&
                      dst.repeat_stride >= dst.Bytes(schedule.mask.end);
  const uint32_t last = schedule.repeats() - 1;
  return !trails && !Intersect(Span(dst, schedule, 0, last), Span(src, schedule, 0, last)).empty();
}

}  // namespace

const std::byte* ReadRepeat(const Memories& memories, const Stream& stream, uint32_t repeat,
                            uint32_t lanes, std::byte* staging) {
  const std::byte* start = StartOf(memories, stream, repeat);
  if (stream.blocks_adjoin()) return start;
  GatherBlocks(start, stream, lanes, staging);
  return staging;
}

const std::byte* ReadRepeats(const Memories& memories, const Stream& stream,
                             const Schedule& schedule, uint32_t first, uint32_t count,
                             std::byte* staging) {
  if (schedule.IsDense(stream)) return StartOf(memories, stream, first);
  for (uint32_t i = 0; i < count; ++i)
    GatherBlocks(StartOf(memories, stream, first + i), stream, schedule.lanes,
                 staging + i * stream.Bytes(schedule.lanes));
  return staging;
}

void WriteRepeat(const Memories& memories, const Stream& stream, uint32_t repeat,
                 const LaneMask& mask, const std::byte* values) {
  std::byte* start = StartOf(memories, stream, repeat);
  ForEachRun(stream, mask, [&](uint64_t offset, uint32_t packed, uint32_t bytes) {
    CopyRun(start + offset, values + packed, bytes);
  });
}

void ForEachRun(const Memories& memories, const Schedule& schedule, const Stream& dst,
                const Sources& given, void (*kernel)(void*, const Run&), void* context) {
  if (schedule.repeats() == 0) return;
  // The chip's reads run ahead of its writes, so a source that the target overtakes is read from a
  // copy. GM's addresses are host pointers, which lets a stream name the copy.
  Sources sources = given;
  std::array<std::vector<std::byte>, std::tuple_size_v<Sources>> copies;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!Overtakes(dst, given[i], schedule) || (i == 1 && Accumulates(dst, given))) continue;
    const uint64_t end = std::min<uint64_t>(Span(given[i], schedule, 0, schedule.repeats() - 1).end,
                                            EndOfMemory(memories.target, given[i].at));
    const std::byte* start = memories.At(given[i].at);
    copies[i].assign(start, start + (end - given[i].at.address) + Memories::kSlackBytes);
    sources[i].at = {.address = reinterpret_cast<uintptr_t>(copies[i].data())};
  }

  Run run = {};
  uint32_t repeat = 0;
  if (schedule.mask.end == schedule.lanes && schedule.IsDense(dst) && !Accumulates(dst, sources)) {
    alignas(64) std::byte staging[std::tuple_size_v<Sources>][kMaxRun * sizeof(uint64_t)];
    const auto step = static_cast<uint32_t>(kMaxRun >> std::countr_zero(schedule.lanes));
    for (; repeat < schedule.body; repeat = std::min(repeat + step, schedule.body)) {
      const uint32_t repeats = std::min(step, schedule.body - repeat);
      run.first = size_t{repeat} * schedule.lanes;
      run.count = size_t{repeats} * schedule.lanes;
      run.dst = StartOf(memories, dst, repeat);
      for (size_t i = 0; i < sources.size(); ++i) {
        if (sources[i])
          run.src[i] = ReadRepeats(memories, sources[i], schedule, repeat, repeats, staging[i]);
      }
      kernel(context, run);
    }
  }
  if (repeat == schedule.repeats()) return;

  alignas(64) std::byte staging[4][kRepeatBytes] = {};
  for (; repeat < schedule.repeats(); ++repeat) {
    const LaneMask mask = schedule.MaskOf(repeat);
    run.first = size_t{repeat} * schedule.lanes;
    run.count = RoundUp(mask.end, kRunStep);
    for (size_t i = 0; i < sources.size(); ++i)
      if (sources[i]) run.src[i] = ReadRepeat(memories, sources[i], repeat, mask.end, staging[i]);
    const bool direct = dst.blocks_adjoin() && !mask.has_gaps && run.count == mask.end;
    run.dst = direct ? StartOf(memories, dst, repeat) : staging[3];
    if (!direct) GatherBlocks(StartOf(memories, dst, repeat), dst, mask.end, run.dst);
    kernel(context, run);
    if (!direct) WriteRepeat(memories, dst, repeat, mask, run.dst);
  }
}

}  // namespace aicsim::isa::vector
