#include "sim/checker/gm_history.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace aicsim::sim {
namespace {

constexpr size_t kBuckets = 1024;
// Past this, the older half is forgotten, so that memory does not grow with the run.
constexpr size_t kMostClosedRuns = size_t{1} << 15;

bool SameBursts(const isa::Bursts& a, const isa::Bursts& b) {
  return a.length == b.length && a.count == b.count && a.stride == b.stride &&
         a.outer_count == b.outer_count && a.outer_stride == b.outer_stride;
}

uint64_t LineKey(const Visitor& visitor) {
  return uint64_t{visitor.site} << 32 | uint64_t{visitor.core} << 16 | uint64_t{visitor.lane} << 8 |
         isa::Index(visitor.via);
}

}  // namespace

GmHistory::GmHistory(isa::ByteRange allocation)
    : base_(allocation.begin),
      bucket_shift_(
          static_cast<int>(std::bit_width((allocation.end - allocation.begin) / kBuckets | 63))) {}

bool GmHistory::Run::Extend(const Visitor& visitor, const isa::Access& access) {
  if (!SameBursts(bursts, access.bursts) || access.begin() < address) return false;
  if (count == 1) {
    if (access.begin() == address) {
      first = visitor;
      return true;
    }
    step = access.begin() - address;
    to_second = visitor.stamp - first.stamp;
  } else {
    if (access.begin() != address + count * step) return false;
    if (count == 2) to_third = visitor.stamp - first.stamp;
    if (visitor.stamp != StampOf(count)) return false;
  }
  ++count;
  return true;
}

void GmHistory::Run::FindConflict(const Visitor& visitor, const isa::Access& access,
                                  const Clock& clock, std::vector<Conflict>& conflicts) const {
  const Stamp known = clock.Knows(first.core, first.lane);
  if (StampOf(count - 1) <= known || Intersect(hull(), {access.begin(), access.end()}).empty())
    return;
  const uint64_t span = bursts.span();
  // From the last access that begins before this one ends.
  for (uint64_t i = count == 1 ? 1
                               : std::min<uint64_t>(count, (access.end() - 1 - address) / step + 1);
       i-- > 0;) {
    Visitor earlier = first;
    earlier.stamp = StampOf(static_cast<uint32_t>(i));
    const uint64_t at = address + i * step;
    if (earlier.stamp <= known || at + span <= access.begin()) return;
    if (earlier.core == visitor.core && earlier.stamp == visitor.stamp) continue;
    if (const isa::ByteRange shared = SharedBytes(at, bursts, access.begin(), access.bursts);
        !shared.empty()) {
      conflicts.push_back({earlier, shared});
      return;
    }
  }
}

GmHistory::Shape GmHistory::ShapeOf(const Run& run) {
  const isa::Bursts& bursts = run.bursts;
  return {run.address,         LineKey(run.first),
          run.count,           run.count == 1 ? 0 : run.step,
          bursts.length,       bursts.stride,
          bursts.outer_stride, uint64_t{bursts.count} << 32 | bursts.outer_count};
}

// Whatever follows a lane's later access also follows its earlier one, so the later one is enough.
void GmHistory::Close(Runs& runs, const Run& run) {
  if (runs.closed.size() == kMostClosedRuns) {
    runs.closed.erase(runs.closed.begin(), runs.closed.begin() + kMostClosedRuns / 2);
    runs.closed_by_shape.clear();
    for (size_t i = 0; i < runs.closed.size(); ++i)
      runs.closed_by_shape[ShapeOf(runs.closed[i])] = i;
    runs.buckets.clear();
    runs.bucketed = 0;
  }
  const auto [entry, added] = runs.closed_by_shape.try_emplace(ShapeOf(run), runs.closed.size());
  if (added) {
    runs.closed.push_back(run);
  } else {
    runs.closed[entry->second] = run;
  }
}

void GmHistory::Add(const Visitor& visitor, const isa::Access& access) {
  Runs& runs = visitor.kind == isa::AccessKind::kAtomic ? atomics_
               : visitor.writes()                       ? writes_
                                                        : reads_;
  const auto [entry, added] = runs.open_by_line.try_emplace(LineKey(visitor), runs.open.size());
  if (added) {
    runs.open.emplace_back();
    runs.open_hulls.emplace_back();
  }
  Run& run = runs.open[entry->second];
  if (added || !run.Extend(visitor, access)) {
    if (!added) Close(runs, run);
    run = {.first = visitor, .address = access.begin(), .bursts = access.bursts};
  }
  runs.open_hulls[entry->second] = run.hull();
}

std::pair<size_t, size_t> GmHistory::BucketsOf(isa::ByteRange range) const {
  const auto bucket = [&](uint64_t address) {
    return std::min<size_t>((address - base_) >> bucket_shift_, kBuckets - 1);
  };
  return {bucket(range.begin), bucket(range.end - 1) + 1};
}

void GmHistory::Search(Runs& runs, const Visitor& visitor, const isa::Access& access,
                       const Clock& clock, std::vector<Conflict>& conflicts) {
  const isa::ByteRange range{access.begin(), access.end()};
  for (size_t i = 0; i < runs.open_hulls.size(); ++i) {
    if (!Intersect(runs.open_hulls[i], range).empty())
      runs.open[i].FindConflict(visitor, access, clock, conflicts);
  }
  if (runs.closed.empty()) return;
  runs.buckets.resize(kBuckets);
  for (; runs.bucketed < runs.closed.size(); ++runs.bucketed) {
    for (auto [bucket, end] = BucketsOf(runs.closed[runs.bucketed].hull()); bucket < end;
         ++bucket) {
      runs.buckets[bucket].push_back(static_cast<uint32_t>(runs.bucketed));
    }
  }
  ++queries_;
  for (auto [bucket, end] = BucketsOf(range); bucket < end; ++bucket) {
    for (const uint32_t index : runs.buckets[bucket]) {
      Run& run = runs.closed[index];
      if (std::exchange(run.last_query, queries_) != queries_)
        run.FindConflict(visitor, access, clock, conflicts);
    }
  }
}

void GmHistory::FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                              std::vector<Conflict>& conflicts) {
  Search(writes_, visitor, access, clock, conflicts);
  if (visitor.kind != isa::AccessKind::kAtomic) Search(atomics_, visitor, access, clock, conflicts);
  if (visitor.writes()) Search(reads_, visitor, access, clock, conflicts);
}

}  // namespace aicsim::sim
