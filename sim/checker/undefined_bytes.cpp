#include "sim/checker/undefined_bytes.h"

namespace aicsim::sim {
namespace {

constexpr size_t kMostPieces = 2048;

}  // namespace

void UndefinedBytes::Define(isa::ByteRange range) {
  auto first = pieces_.begin() + (FirstEndingAfter(range.begin) - pieces_.cbegin());
  if (first == pieces_.end() || first->range.begin >= range.end) return;
  if (first->range.begin < range.begin) {
    const Piece above{{range.end, first->range.end}, first->from};
    if (above.range.empty() || pieces_.size() < kMostPieces) {
      first->range.end = range.begin;
      ++first;
      if (!above.range.empty()) {
        pieces_.insert(first, above);
        return;
      }
    } else {
      first->range.begin = range.end;
      return;
    }
  }
  auto last = first;
  while (last != pieces_.end() && last->range.end <= range.end) ++last;
  if (last != pieces_.end()) last->range.begin = std::max(last->range.begin, range.end);
  pieces_.erase(first, last);
}

void UndefinedBytes::Mark(isa::ByteRange range, const Provenance& from) {
  if (range.empty()) return;
  Define(range);
  const auto next = pieces_.begin() + (FirstEndingAfter(range.begin) - pieces_.cbegin());
  if (next != pieces_.begin() && (next - 1)->range.end == range.begin && (next - 1)->from == from) {
    (next - 1)->range.end = range.end;
  } else if (pieces_.size() < kMostPieces) {
    pieces_.insert(next, {range, from});
  }
}

}  // namespace aicsim::sim
