// The manual's rules for a target that shares bytes with a source.
#include <fmt/core.h>

#include <vector>

#include "isa/vector/describe.h"
#include "isa/workroom.h"

namespace aicsim::isa::vector {
namespace {

// By how many repeats the reads run ahead of the writes. PTO's in-place conversions show two on
// cards; the manual promises none.
constexpr uint32_t kReadAhead = 2;

// One bit for each byte of a range.
class ByteSet {
 public:
  explicit ByteSet(ByteRange range) : range_(range), words_((range.end - range.begin) / 64 + 1) {}

  void Set(const Stream& stream, const Schedule& schedule, uint32_t repeat, bool value) {
    ForEachWord(stream, schedule, repeat, [value](uint64_t& word, uint64_t bits) {
      word = value ? word | bits : word & ~bits;
    });
  }
  bool Meets(const Stream& stream, const Schedule& schedule, uint32_t repeat) {
    uint64_t met = 0;
    ForEachWord(stream, schedule, repeat,
                [&](uint64_t word, uint64_t bits) { met |= word & bits; });
    return met != 0;
  }

 private:
  template <class Visit>
  void ForEachWord(const Stream& stream, const Schedule& schedule, uint32_t repeat, Visit visit) {
    const uint64_t start = stream.at.address + uint64_t{repeat} * stream.repeat_stride;
    ForEachRun(stream, schedule.MaskOf(repeat), [&](uint64_t offset, uint32_t, uint32_t bytes) {
      const ByteRange run = Intersect(range_, {start + offset, start + offset + bytes});
      if (run.empty()) return;
      for (uint64_t bit = run.begin - range_.begin, end = run.end - range_.begin; bit < end;) {
        const uint64_t count = std::min(end - bit, 64 - bit % 64);
        visit(words_[bit / 64], UINT64_MAX >> (64 - count) << bit % 64);
        bit += count;
      }
    });
  }

  ByteRange range_;
  std::vector<uint64_t> words_;
};

}  // namespace

ByteRange Span(const Stream& stream, const Schedule& schedule, uint32_t first, uint32_t last) {
  const auto bytes = static_cast<uint32_t>(stream.Bytes(schedule.MaskOf(0).end));
  const uint64_t reach = stream.block_stride == 0 ? std::min<uint32_t>(bytes, stream.block_bytes)
                                                  : stream.Offset(bytes - 1) + 1;
  return {stream.at.address + uint64_t{first} * stream.repeat_stride,
          stream.at.address + uint64_t{last} * stream.repeat_stride + reach};
}

void CheckOverlap(Description& description, const Stream& dst, const Schedule& writes,
                  const char* parameter, const Stream& src, const Schedule& reads,
                  OverlapRule rule) {
  if (reads.repeats() == 0 || dst.at.memory != src.at.memory) return;
  const uint32_t last = reads.repeats() - 1;
  const ByteRange ub = {0, EndOfMemory(description.target(), dst.at)};
  const ByteRange shared =
      Intersect(ub, Intersect(Span(dst, writes, 0, last), Span(src, reads, 0, last)));
  if (shared.empty()) return;

  // Addresses are linear in the repeat, so what holds at both ends holds throughout.
  const auto lies_before = [&](uint32_t lag) {
    return Span(dst, writes, 0, 0).end <= Span(src, reads, lag, lag).begin &&
           Span(dst, writes, 0, last - lag).end <= Span(src, reads, last, last).begin;
  };
  const bool same_walk = dst.bits == src.bits && dst.block_stride == src.block_stride;
  const bool in_place =
      same_walk && dst.at.address == src.at.address && dst.repeat_stride == src.repeat_stride;
  bool within = !rule.within_repeat && !in_place && !lies_before(0);
  const bool across = !rule.across_repeats && last != 0 && !lies_before(1);
  if (!within && !across) return;

  ByteSet older(shared);
  ByteSet one(shared);
  const auto reads_output = [&](uint32_t reader, uint32_t writer) {
    one.Set(dst, writes, writer, true);
    const bool meets = one.Meets(src, reads, reader);
    one.Set(dst, writes, writer, false);
    return meets;
  };
  bool adjacent = across;
  for (uint32_t repeat = 0; repeat <= last; ++repeat) {
    if (across && repeat > kReadAhead) older.Set(dst, writes, repeat - kReadAhead - 1, true);
    if (across && older.Meets(src, reads, repeat)) {
      // Only those repeats are in doubt, and the kernel may never use them.
      return description.Warn(
          FaultKind::kParameter,
          fmt::format("{} overlaps dst, so that repeat {} reads what an earlier "
                      "repeat writes; the chip may give it the old or the new value",
                      parameter, repeat),
          Severity::kError);
    }
    for (uint32_t lag = 1; adjacent && lag <= std::min(repeat, kReadAhead); ++lag) {
      if (!reads_output(repeat, repeat - lag)) continue;
      description.Warn(
          FaultKind::kParameter,
          fmt::format("{} overlaps dst, so that repeat {} reads what repeat {} "
                      "writes; it gets the old value only since reads run ahead of writes",
                      parameter, repeat, repeat - lag));
      adjacent = false;
    }
    const bool coincide = same_walk && Span(dst, writes, repeat, repeat).begin ==
                                           Span(src, reads, repeat, repeat).begin;
    if (within && !coincide && reads_output(repeat, repeat)) {
      description.Warn(FaultKind::kParameter,
                       fmt::format("{} and dst overlap in part within a repeat; they must coincide "
                                   "or lie apart",
                                   parameter));
      within = false;
    }
  }
}

}  // namespace aicsim::isa::vector
