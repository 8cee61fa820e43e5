#include "sim/checker/access_set.h"

#include <algorithm>
#include <utility>

#include "models/memory/global_memory.h"

namespace aicsim::sim {
namespace {

// Any two accesses make a run, and each step would need a grid of its own.
constexpr uint32_t kLeastIndexedRun = 8;
constexpr uint64_t kSparsestIndexedRun = 4;

uint64_t LineKey(const Visitor& visitor) {
  return uint64_t{visitor.site} << 32 | uint64_t{visitor.core} << 16 | uint64_t{visitor.lane} << 8 |
         isa::Index(visitor.via);
}

}  // namespace

struct AccessSet::Query {
  const Visitor& visitor;
  uint64_t address;
  const isa::Bursts& bursts;
  const Clock& clock;
  std::vector<Conflict>& conflicts;

  bool is_full() const { return conflicts.size() >= kMostConflicts; }
};

Visitor AccessSet::Run::VisitorOf(uint32_t i) const {
  Visitor visitor = first;
  visitor.stamp = StampOf(i);
  return visitor;
}

isa::Bursts AccessSet::Run::Cover(uint32_t accesses) const {
  if (accesses == 1) return bursts;
  const isa::Bursts one = Flatten(bursts);
  return Flatten({one.length, one.count, one.stride, accesses, step});
}

bool AccessSet::Run::Extend(const Visitor& visitor, uint64_t at, const isa::Bursts& next) {
  if (visitor.actor != first.actor || !SameBursts(bursts, next) || at < address ||
      visitor.stamp < first.stamp)
    return false;
  if (count == 1) {
    if (at == address) {
      first = visitor;
      return true;
    }
    step = at - address;
    to_second = visitor.stamp - first.stamp;
  } else {
    if (at != address + count * step || visitor.stamp < StampOf(count - 1)) return false;
    if (count == 2) to_third = visitor.stamp - first.stamp;
    if (visitor.stamp != StampOf(count)) return false;
  }
  ++count;
  return true;
}

bool AccessSet::Run::Absorb(const Run& other) {
  if (address != other.address || first.actor != other.first.actor ||
      LineKey(first) != LineKey(other.first) || count != other.count || step != other.step ||
      !SameBursts(bursts, other.bursts))
    return false;
  if (other.first.stamp > first.stamp) *this = other;
  return true;
}

// Among accesses [begin, end), the later ones first.
void AccessSet::Run::FindConflicts(const Query& query, uint32_t begin, uint32_t end) const {
  if (StampOf(end - 1) <= query.clock.Knows(first.actor, first.lane) || query.is_full()) return;
  const uint64_t at = address + begin * step;
  const isa::ByteRange shared = SharedBytes(at, Cover(end - begin), query.address, query.bursts);
  if (shared.empty()) return;
  if (end - begin > 1) {
    const uint32_t middle = begin + (end - begin) / 2;
    FindConflicts(query, middle, end);
    FindConflicts(query, begin, middle);
  } else if (first.actor != query.visitor.actor || StampOf(begin) != query.visitor.stamp) {
    query.conflicts.push_back({VisitorOf(begin), shared, at, bursts});
    query.conflicts.back().stands_for_more = query.is_full();
  }
}

void AccessSet::Add(const Visitor& visitor, uint64_t address, const isa::Bursts& bursts) {
  const auto [entry, added] = open_by_line_.try_emplace(LineKey(visitor), open_.size());
  if (added) {
    open_.emplace_back();
    open_hulls_.emplace_back();
  }
  Run& run = open_[entry->second];
  if (added || !run.Extend(visitor, address, bursts)) {
    if (!added) unindexed_.push_back(run);
    if (unindexed_.size() >= limits_.unindexed) IndexClosedRuns();
    run = {.first = visitor, .address = address, .bursts = bursts};
  }
  open_hulls_[entry->second] = run.hull();
}

void AccessSet::Index(const Run& run) {
  if (index_.Add(static_cast<uint32_t>(indexed_.size()), run.address, run.Cover(run.count),
                 [&](uint32_t id) { return indexed_[id].Absorb(run); }))
    indexed_.push_back(run);
}

void AccessSet::IndexClosedRuns() {
  for (const Run& run : unindexed_) {
    if (run.count >= kLeastIndexedRun &&
        run.Cover(run.count).bytes() <= kSparsestIndexedRun * run.count * run.bursts.bytes()) {
      Index(run);
      continue;
    }
    for (uint32_t i = 0; i < run.count; ++i)
      Index(
          {.first = run.VisitorOf(i), .address = run.address + i * run.step, .bursts = run.bursts});
  }
  unindexed_.clear();
  while (indexed_.size() >= limits_.runs) ForgetOlderHalf();
}

void AccessSet::ForgetOlderHalf() {
  const std::vector<Run> runs = std::exchange(indexed_, {});
  index_ = {};
  for (size_t i = 0; i < runs.size(); ++i) {
    if (i < runs.size() / 2) {
      forgotten_ = models::Hull(forgotten_, runs[i].hull());
    } else {
      Index(runs[i]);
    }
  }
}

void AccessSet::FindConflicts(const Visitor& visitor, uint64_t address, const isa::Bursts& bursts,
                              const Clock& clock, std::vector<Conflict>& conflicts) {
  const Query query{visitor, address, bursts, clock, conflicts};
  const isa::ByteRange range{address, address + bursts.span()};
  for (size_t i = 0; i < open_hulls_.size(); ++i) {
    if (!Intersect(open_hulls_[i], range).empty()) open_[i].FindConflicts(query, 0, open_[i].count);
  }
  if (!unindexed_.empty()) IndexClosedRuns();
  if (indexed_.empty()) return;
  may_have_missed_ = may_have_missed_ || !Intersect(forgotten_, range).empty();
  ++queries_;
  index_.Search(address, bursts, [&](uint32_t id) {
    Run& run = indexed_[id];
    if (std::exchange(run.last_query, queries_) != queries_) run.FindConflicts(query, 0, run.count);
    return query.is_full();
  });
}

}  // namespace aicsim::sim
