#include "isa/footprint.h"

#include <utility>

namespace aicsim::isa {
namespace {

// The indices i < count for which [start + i * stride, +length) meets `range`.
std::pair<uint64_t, uint64_t> Meeting(uint64_t start, uint64_t length, uint64_t stride,
                                      uint64_t count, ByteRange range) {
  if (range.end <= start) return {0, 0};
  if (stride == 0 || count == 1) return {0, start + length > range.begin ? 1 : 0};
  const uint64_t first =
      start + length > range.begin ? 0 : (range.begin - start - length) / stride + 1;
  return {first, std::min(count, (range.end - 1 - start) / stride + 1)};
}

// Visits the bursts that meet `range` until one visit gives a range that is not empty.
template <class Visit>
ByteRange Search(uint64_t address, const Bursts& bursts, ByteRange range, Visit&& visit) {
  const uint64_t group_span = (bursts.count - 1) * bursts.stride + bursts.length;
  for (auto [outer, outer_end] =
           Meeting(address, group_span, bursts.outer_stride, bursts.outer_count, range);
       outer < outer_end; ++outer) {
    const uint64_t group = address + outer * bursts.outer_stride;
    for (auto [i, end] = Meeting(group, bursts.length, bursts.stride, bursts.count, range); i < end;
         ++i) {
      const uint64_t begin = group + i * bursts.stride;
      if (const ByteRange found = visit(ByteRange{begin, begin + bursts.length}); !found.empty())
        return found;
    }
  }
  return {};
}

// Tiles of one matrix lie in columns of its pitch, which settles most questions at once.
bool InDifferentColumns(uint64_t a_address, const Bursts& a, uint64_t b_address, const Bursts& b) {
  const uint64_t pitch = a.stride;
  if (pitch == 0 || b.stride != pitch || a.outer_count > 1 || b.outer_count > 1) return false;
  const uint64_t offset = b_address >= a_address ? (b_address - a_address) % pitch
                                                 : pitch - (a_address - b_address) % pitch;
  return offset >= a.length && offset + b.length <= pitch;
}

}  // namespace

ByteRange SharedBytes(uint64_t a_address, const Bursts& a, uint64_t b_address, const Bursts& b) {
  const ByteRange both =
      Intersect({a_address, a_address + a.span()}, {b_address, b_address + b.span()});
  if (both.empty() || InDifferentColumns(a_address, a, b_address, b)) return {};
  return Search(a_address, a, both, [&](ByteRange of_a) {
    return Search(b_address, b, of_a, [&](ByteRange of_b) { return Intersect(of_a, of_b); });
  });
}

}  // namespace aicsim::isa
