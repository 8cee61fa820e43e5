#include "sim/checker/local_history.h"

#include <algorithm>

namespace aicsim::sim {
namespace {

// A ring grows until it holds its pipe's last epochs, or reaches the limit.
constexpr uint32_t kEpochsKept = 24;
constexpr size_t kLeastRecords = 32;
constexpr size_t kMostRecords = 4096;

}  // namespace

void LocalHistory::Clear() {
  for (Stream& stream : streams_) {
    stream.newest = 0;
    stream.added = 0;
    stream.last = nullptr;
  }
}

[[gnu::noinline]] LocalHistory::Stream& LocalHistory::AddStream(const Visitor& visitor) {
  return streams_.emplace_back(Stream{.core = visitor.core,
                                      .lane = visitor.lane,
                                      .writes = visitor.writes(),
                                      .ring = std::vector<Record>(kLeastRecords)});
}

// A scalar loop that walks a buffer, with nothing issued in between, is one access.
inline bool LocalHistory::Stream::Extend(const Visitor& visitor, Hull hull) const {
  Record& record = *last;
  if (PipeOf(lane) != isa::Pipe::kScalar || record.site != visitor.site ||
      record.end != hull.begin || visitor.stamp != record.stamp + 1) {
    return false;
  }
  record.length += hull.end - hull.begin;
  record.end = hull.end;
  record.epoch_end = std::max(record.epoch_end, hull.end);
  record.stamp = visitor.stamp;
  return true;
}

void LocalHistory::Visit(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                         uint32_t epoch, std::vector<Conflict>& conflicts) {
  const bool writes = visitor.writes();
  const Hull hull{static_cast<uint32_t>(access.begin()), static_cast<uint32_t>(access.end())};
  Stream* own = nullptr;
  for (Stream& stream : streams_) {
    const bool same_core = stream.core == visitor.core;
    if (same_core && stream.lane == visitor.lane && stream.writes == writes) own = &stream;
    if (!writes && !stream.writes) continue;
    const Stamp known = clock.Knows(stream.core, stream.lane);
    if (stream.newest <= known) continue;
    if (same_core && stream.lane == kScalarStoreLane && PipeOf(visitor.lane) == isa::Pipe::kScalar)
      continue;
    // With two buffers, the one unknown epoch lies in the other buffer.
    const Record& last = *stream.last;
    if (stream.before_epoch <= known &&
        (hull.begin >= last.epoch_end || hull.end <= last.epoch_begin))
      continue;
    stream.FindConflict(visitor, access.bursts, hull, known, conflicts);
  }
  if (own == nullptr) own = &AddStream(visitor);
  const bool same_epoch = own->last != nullptr && own->last->epoch == epoch;
  if (!same_epoch) own->before_epoch = own->newest;
  if (!same_epoch || !own->Extend(visitor, hull)) own->Add(visitor, access.bursts, hull, epoch);
  own->newest = visitor.stamp;
}

void LocalHistory::Stream::FindConflict(const Visitor& visitor, const isa::Bursts& bursts,
                                        Hull hull, Stamp known, std::vector<Conflict>& conflicts) {
  const auto [begin, end] = hull;
  const Stamp same_instruction = core == visitor.core ? visitor.stamp : 0;
  for (size_t age = 0, kept = std::min(added, ring.size()); age < kept; ++age) {
    const Record& record = FromNewest(age);
    if (record.stamp <= known) return;
    const isa::Bursts columns{record.epoch_columns_end - record.epoch_begin, record.count,
                              record.stride};
    if (begin >= record.epoch_end || end <= record.epoch_begin ||
        (record.epoch_columns_end != 0 && columns.length < columns.stride &&
         SharedBytes(record.epoch_begin, columns, begin, bursts).empty())) {
      age += record.epoch_records - 1;
      continue;
    }
    if (begin >= record.end || end <= record.begin || record.stamp == same_instruction) continue;
    const isa::Bursts earlier{record.length, record.count, record.stride, record.outer_count,
                              record.outer_stride};
    const isa::ByteRange shared = SharedBytes(record.begin, earlier, begin, bursts);
    if (shared.empty()) continue;
    conflicts.push_back({{record.instruction, record.site, record.stamp, core, lane,
                          writes ? isa::AccessKind::kWrite : isa::AccessKind::kRead},
                         shared});
    return;
  }
}

void LocalHistory::Stream::Grow() {
  std::vector<Record> larger(ring.size() * 2);
  for (size_t age = 0; age < ring.size(); ++age) larger[ring.size() - 1 - age] = FromNewest(age);
  added = ring.size();
  ring = std::move(larger);
}

void LocalHistory::Stream::Add(const Visitor& visitor, const isa::Bursts& bursts, Hull hull,
                               uint32_t epoch) {
  const auto [begin, end] = hull;
  const Record* before = last != nullptr && last->epoch == epoch ? last : nullptr;
  const bool in_columns =
      bursts.count > 1 && bursts.outer_count == 1 &&
      (before == nullptr || (before->epoch_columns_end != 0 && before->count == bursts.count &&
                             before->stride == bursts.stride));
  const uint32_t columns_end = std::max(static_cast<uint32_t>(begin + bursts.length),
                                        before != nullptr ? before->epoch_columns_end : 0);
  const Record record{begin,
                      end,
                      before != nullptr ? std::min(before->epoch_begin, begin) : begin,
                      before != nullptr ? std::max(before->epoch_end, end) : end,
                      before != nullptr ? before->epoch_records + 1 : 1,
                      in_columns ? columns_end : 0,
                      epoch,
                      static_cast<uint32_t>(bursts.length),
                      bursts.count,
                      static_cast<uint32_t>(bursts.stride),
                      bursts.outer_count,
                      static_cast<uint32_t>(bursts.outer_stride),
                      visitor.stamp,
                      visitor.site,
                      visitor.instruction};
  if (added >= ring.size() && ring.size() < kMostRecords &&
      epoch - FromNewest(ring.size() - 1).epoch < kEpochsKept)
    Grow();
  ++added;
  last = &(FromNewest(0) = record);
  __builtin_prefetch(&FromNewest(ring.size() - 1));
}

}  // namespace aicsim::sim
