#include "isa/vector/loop.h"

#include <algorithm>
#include <cstring>

#include "isa/arithmetic.h"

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
  for (uint32_t done = 0; done < bytes; done += stream.block_bytes, from += stream.block_stride)
    CopyRun(to + done, from, stream.block_bytes);
}

}  // namespace

const std::byte* ReadRepeat(const Memories& memories, const Stream& stream, uint32_t repeat,
                            uint32_t lanes, std::byte* staging) {
  const std::byte* start = StartOf(memories, stream, repeat);
  if (stream.blocks_adjoin()) return start;
  GatherBlocks(start, stream, lanes, staging);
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
                const Sources& sources, void (*kernel)(void*, const Run&), void* context) {
  Run run = {};
  uint32_t repeat = 0;
  const auto is_dense = [&](const Stream& stream) { return !stream || schedule.IsDense(stream); };
  if (schedule.mask.end == schedule.lanes && is_dense(dst) &&
      std::ranges::all_of(sources, is_dense)) {
    const auto step = static_cast<uint32_t>(kMaxRun >> std::countr_zero(schedule.lanes));
    for (; repeat < schedule.body; repeat = std::min(repeat + step, schedule.body)) {
      run.first = size_t{repeat} * schedule.lanes;
      run.count = size_t{std::min(step, schedule.body - repeat)} * schedule.lanes;
      run.dst = StartOf(memories, dst, repeat);
      for (size_t i = 0; i < sources.size(); ++i)
        if (sources[i]) run.src[i] = StartOf(memories, sources[i], repeat);
      kernel(context, run);
    }
  }
  if (repeat == schedule.repeats()) return;

  // A source of 32-bit offsets is wider than a repeat, but its blocks always adjoin.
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
