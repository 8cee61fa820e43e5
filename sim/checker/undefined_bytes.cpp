#include "sim/checker/undefined_bytes.h"

namespace aicsim::sim {

void AppendDefined(std::vector<Piece>& pieces, const isa::Access& access) {
  isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
    Append(pieces, {{address, address + length}, 0, 0});
  });
}

void SortAndJoin(std::vector<Piece>& pieces) {
  const auto meet = [](const Piece& a, const Piece& b) { return a.range.end >= b.range.begin; };
  if (std::ranges::adjacent_find(pieces, meet) == pieces.end()) return;
  std::ranges::sort(pieces, {}, [](const Piece& piece) { return piece.range.begin; });
  auto last = pieces.begin();
  for (const Piece& piece : pieces) {
    if (meet(*last, piece)) {
      last->range.end = std::max(last->range.end, piece.range.end);
    } else {
      *++last = piece;
    }
  }
  pieces.erase(last + 1, pieces.end());
}

void UndefinedBytes::Assign(std::span<const Piece> pieces, isa::ByteRange clip) {
  const isa::ByteRange hull =
      Intersect({pieces.front().range.begin, pieces.back().range.end}, clip);
  // Those that only touch the hull are taken too, as they may join.
  const auto first = FirstEndingAfter(std::max<uint64_t>(hull.begin, 1) - 1);
  const auto last = std::partition_point(
      first, pieces_.cend(), [&](const Piece& piece) { return piece.range.begin <= hull.end; });

  static thread_local std::vector<Piece> reused;
  std::vector<Piece>& merged = reused;
  merged.clear();
  auto old = first;
  const auto keep = [&](isa::ByteRange gap) {
    for (; old != last; ++old) {
      Append(merged, {Intersect(old->range, gap), old->origin, old->bits});
      if (old->range.end > gap.end) break;
    }
  };
  uint64_t done = 0;
  for (Piece piece : pieces) {
    piece.range = Intersect(piece.range, clip);
    keep({done, piece.range.begin});
    if (piece.bits != 0) Append(merged, piece);
    done = piece.range.end;
  }
  keep({done, UINT64_MAX});

  const auto in_place = std::min(last - first, std::ssize(merged));
  std::copy_n(merged.begin(), in_place, pieces_.begin() + (first - pieces_.cbegin()));
  pieces_.insert(pieces_.erase(first + in_place, last), merged.begin() + in_place, merged.end());
}

void UndefinedPages::Assign(std::span<const Piece> pieces) {
  for (const Piece& piece : pieces) {
    if (piece.range.begin > defined_end_) break;
    defined_end_ = piece.bits != 0 ? piece.range.begin : std::max(defined_end_, piece.range.end);
  }
  pages_.resize(std::max(pages_.size(), PageOf(pieces.back().range.end - 1) + 1));
  for (size_t number = 0; !pieces.empty(); ++number) {
    number = std::max(number, PageOf(pieces.front().range.begin));
    const isa::ByteRange range = RangeOf(number);
    size_t count = 1;
    while (count < pieces.size() && pieces[count].range.begin < range.end) ++count;

    Page& page = pages_[number];
    const bool is_covered =
        pieces[0].range.begin <= range.begin && pieces[0].range.end >= range.end;
    if (!page.is_touched && !is_covered) page.bytes.Assign({range, kNeverWrittenGm});
    page.is_touched = true;
    page.bytes.Assign(pieces.first(count), range);
    pieces = pieces.subspan(pieces[count - 1].range.end > range.end ? count - 1 : count);
  }
}

bool UndefinedPages::Meets(isa::ByteRange range) const {
  if (range.end <= defined_end_) return false;
  for (size_t page = PageOf(range.begin), last = PageOf(range.end - 1); page <= last; ++page) {
    if (page >= pages_.size() || !pages_[page].is_touched || pages_[page].bytes.Meets(range))
      return true;
  }
  return false;
}

}  // namespace aicsim::sim
