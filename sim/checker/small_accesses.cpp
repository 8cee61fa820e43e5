#include "sim/checker/small_accesses.h"

#include <tuple>
#include <utility>

#include "models/memory/global_memory.h"

namespace aicsim::sim {
namespace {

constexpr uint64_t kCellBytes = 16;
constexpr size_t kMostEntries = size_t{1} << 26;

uint16_t BitsOf(isa::ByteRange bytes, uint64_t cell) {
  const isa::ByteRange part = Intersect(bytes, {cell * kCellBytes, (cell + 1) * kCellBytes});
  return ((1U << (part.end - part.begin)) - 1) << part.begin % kCellBytes;
}

auto Identity(const Visitor& visitor) {
  return std::tie(visitor.segment, visitor.site, visitor.stamp, visitor.actor, visitor.via);
}

}  // namespace

void SmallAccesses::Add(const Visitor& visitor, isa::ByteRange bytes) {
  if (entries_.size() >= kMostEntries) {
    forgotten_ = hull_;
    visitors_.clear();
    entries_.clear();
    cells_ = {};
    filed_ = 0;
  }
  if (visitors_.empty() || Identity(visitors_.back()) != Identity(visitor))
    visitors_.push_back(visitor);
  hull_ = models::Hull(hull_, bytes);
  while (!bytes.empty()) {
    const uint64_t end = std::min(bytes.end, (bytes.begin / kCellBytes + 1) * kCellBytes);
    entries_.push_back(
        {bytes.begin, end - bytes.begin, static_cast<uint32_t>(visitors_.size() - 1), 0});
    bytes.begin = end;
  }
}

template <class Visit>
void SmallAccesses::ForEachCell(isa::ByteRange bytes, Visit&& visit) {
  bytes = Intersect(bytes, hull_);
  if (bytes.empty()) return;
  while (filed_ < entries_.size()) {
    Entry& entry = entries_[filed_++];
    Cell& cell = cells_[entry.address / kCellBytes];
    entry.next = std::exchange(cell.newest, filed_);
    cell.touched |= BitsOf(entry.bytes(), entry.address / kCellBytes);
  }
  cells_.ForEach(bytes.begin / kCellBytes, (bytes.end - 1) / kCellBytes + 1,
                 [&](uint64_t number, Cell& cell) {
                   if ((cell.touched & BitsOf(bytes, number)) != 0) visit(cell.newest);
                 });
}

void SmallAccesses::EraseWithin(isa::ByteRange bytes) {
  ForEachCell(bytes, [&](uint32_t& newest) {
    for (uint32_t* link = &newest; *link != 0;) {
      Entry& entry = entries_[*link - 1];
      if (entry.bytes().begin >= bytes.begin && entry.bytes().end <= bytes.end) {
        *link = entry.next;
      } else {
        link = &entry.next;
      }
    }
  });
}

void SmallAccesses::FindConflicts(const Visitor& visitor, const isa::Access& access,
                                  const Clock& clock, SegmentGraph& graph,
                                  std::vector<Conflict>& conflicts) {
  if (entries_.empty()) return;
  may_have_missed_ |= !Intersect(forgotten_, {access.begin(), access.end()}).empty();
  isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
    const isa::ByteRange burst{address, address + length};
    ForEachCell(burst, [&](uint32_t link) {
      while (link != 0 && conflicts.size() < kMostConflicts) {
        const Entry& entry = entries_[link - 1];
        link = entry.next;
        const isa::ByteRange shared = Intersect(entry.bytes(), burst);
        if (shared.empty()) continue;
        const Visitor& earlier = visitors_[entry.visitor];
        if ((earlier.actor == visitor.actor && earlier.stamp == visitor.stamp) ||
            earlier.stamp <= clock.Knows(earlier.actor, earlier.lane) ||
            graph.Orders(earlier, visitor, clock))
          continue;
        conflicts.push_back({earlier,
                             shared,
                             entry.address,
                             {entry.length},
                             conflicts.size() + 1 == kMostConflicts});
      }
    });
  });
}

}  // namespace aicsim::sim
