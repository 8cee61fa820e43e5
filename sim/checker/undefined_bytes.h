// The bits of one memory, or one page of it, that hold no defined value.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "isa/footprint.h"
#include "sim/checker/undefined_origin.h"

namespace aicsim::sim {

struct Piece {
  isa::ByteRange range;
  OriginId origin = 0;
  uint32_t bits = UINT8_MAX;  // Of each byte, those that are undefined. None for a defined piece.
};

// Adds a piece that lies above all others, and joins it to the last if they are alike.
inline void Append(std::vector<Piece>& pieces, const Piece& piece) {
  if (piece.range.empty()) return;
  if (!pieces.empty() && pieces.back().range.end == piece.range.begin &&
      pieces.back().origin == piece.origin && pieces.back().bits == piece.bits) {
    pieces.back().range.end = piece.range.end;
  } else {
    pieces.push_back(piece);
  }
}

// Adds the bytes of `access` as defined pieces, in the order of its bursts.
void AppendDefined(std::vector<Piece>& pieces, const isa::Access& access);
// Puts alike pieces in order, and joins those that meet.
void SortAndJoin(std::vector<Piece>& pieces);

class UndefinedBytes {
 public:
  void Clear() { pieces_.clear(); }
  // `pieces` are disjoint and in order. They replace what is known of their bytes within `clip`.
  void Assign(std::span<const Piece> pieces, isa::ByteRange clip = {0, UINT64_MAX});
  void Assign(const Piece& piece) { Assign({&piece, 1}); }

  bool Meets(isa::ByteRange range) const {
    if (pieces_.empty() || range.end <= pieces_.front().range.begin) return false;
    const auto piece = FirstEndingAfter(range.begin);
    return piece != pieces_.end() && piece->range.begin < range.end;
  }

  // Calls visit(Piece) for what lies in `range`, clipped to it.
  template <class Visit>
  void ForEach(isa::ByteRange range, Visit&& visit) const {
    for (auto piece = FirstEndingAfter(range.begin);
         piece != pieces_.end() && piece->range.begin < range.end; ++piece) {
      visit(Piece{Intersect(piece->range, range), piece->origin, piece->bits});
    }
  }

 private:
  std::vector<Piece>::const_iterator FirstEndingAfter(uint64_t address) const {
    return std::partition_point(pieces_.begin(), pieces_.end(),
                                [&](const Piece& piece) { return piece.range.end <= address; });
  }

  std::vector<Piece> pieces_;  // Disjoint, by address.
};

// The same for one allocation, page by page, so that a write costs little however many holes there
// are.
class UndefinedPages {
 public:
  explicit UndefinedPages(uint64_t start) : start_(start), defined_end_(start) {}

  void Assign(std::span<const Piece> pieces);
  bool Meets(isa::ByteRange range) const;

  template <class Visit>
  void ForEach(isa::ByteRange range, Visit&& visit) const {
    range.begin = std::max(range.begin, defined_end_);
    if (range.empty()) return;
    size_t page = PageOf(range.begin);
    for (; page < pages_.size() && RangeOf(page).begin < range.end; ++page) {
      if (pages_[page].is_touched) {
        pages_[page].bytes.ForEach(range, visit);
      } else {
        visit(Piece{Intersect(range, RangeOf(page)), kNeverWrittenGm});
      }
    }
    range.begin = std::max(range.begin, RangeOf(page).begin);
    if (!range.empty()) visit(Piece{range, kNeverWrittenGm});
  }

 private:
  static constexpr uint64_t kPageBytes = 1 << 16;

  struct Page {
    bool is_touched = false;  // Else all of it is never-written.
    UndefinedBytes bytes;
  };

  size_t PageOf(uint64_t address) const { return (address - start_) / kPageBytes; }
  isa::ByteRange RangeOf(size_t page) const {
    return {start_ + page * kPageBytes, start_ + (page + 1) * kPageBytes};
  }

  uint64_t start_;
  uint64_t defined_end_;  // All below is defined, which settles most reads of an input at once.
  std::vector<Page> pages_;
};

}  // namespace aicsim::sim
