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
  }
}

void LocalHistory::Visit(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                         uint32_t epoch, std::vector<Conflict>& conflicts) {
  const bool writes = visitor.writes();
  Stream* own = nullptr;
  for (Stream& stream : streams_) {
    const bool same_core = stream.core == visitor.core;
    if (same_core && stream.lane == visitor.lane && stream.writes == writes) own = &stream;
    if (!writes && !stream.writes) continue;
    const Stamp known = clock.Knows(stream.core, stream.lane);
    if (stream.newest <= known) continue;
    if (same_core && stream.lane == kScalarStoreLane && PipeOf(visitor.lane) == isa::Pipe::kScalar)
      continue;
    stream.FindConflict(visitor, access, known, conflicts);
  }
  if (own == nullptr) {
    own = &streams_.emplace_back(Stream{.core = visitor.core,
                                        .lane = visitor.lane,
                                        .writes = writes,
                                        .ring = std::vector<Record>(kLeastRecords)});
  }
  own->Add(visitor, access, epoch);
}

void LocalHistory::Stream::FindConflict(const Visitor& visitor, const isa::Access& access,
                                        Stamp known, std::vector<Conflict>& conflicts) {
  const uint64_t begin = access.begin();
  const uint64_t end = access.end();
  const Stamp same_instruction = core == visitor.core ? visitor.stamp : 0;
  for (size_t age = 0, kept = std::min(added, ring.size()); age < kept; ++age) {
    const Record& record = FromNewest(age);
    if (record.stamp <= known) return;
    const isa::Bursts columns{record.epoch_columns_end - record.epoch_begin, record.count,
                              record.stride};
    if (begin >= record.epoch_end || end <= record.epoch_begin ||
        (record.epoch_columns_end != 0 && columns.length < columns.stride &&
         SharedBytes(record.epoch_begin, columns, begin, access.bursts).empty())) {
      age += record.epoch_records - 1;
      continue;
    }
    if (begin >= record.end || end <= record.begin || record.stamp == same_instruction) continue;
    const isa::Bursts bursts{record.length, record.count, record.stride, record.outer_count,
                             record.outer_stride};
    const isa::ByteRange shared = SharedBytes(record.begin, bursts, begin, access.bursts);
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

bool LocalHistory::Stream::Extend(Record& last, const Visitor& visitor,
                                  const isa::Access& access) const {
  const isa::Bursts& bursts = access.bursts;
  const isa::Pipe pipe = PipeOf(lane);
  // A scalar loop that walks a buffer, with nothing issued in between, is one access.
  if (pipe == isa::Pipe::kScalar) {
    if (last.end != access.begin() || visitor.stamp != last.stamp + 1) return false;
    last.length += bursts.span();
    return true;
  }
  // So is a loop of equal loads. Others learn of them only at the epoch's end, and a load never
  // reads the memory that it writes, so nothing needs the stamps in between.
  if ((pipe != isa::Pipe::kMte1 && pipe != isa::Pipe::kMte2) || access.begin() <= last.begin ||
      bursts.outer_count != 1 || bursts.length != last.length || bursts.count != last.count ||
      bursts.stride != last.stride) {
    return false;
  }
  const uint64_t distance = access.begin() - last.begin;
  if (last.outer_count == 1) last.outer_stride = distance;
  if (distance != uint64_t{last.outer_count} * last.outer_stride) return false;
  ++last.outer_count;
  return true;
}

void LocalHistory::Stream::Add(const Visitor& visitor, const isa::Access& access, uint32_t epoch) {
  const isa::Bursts& bursts = access.bursts;
  const auto begin = static_cast<uint32_t>(access.begin());
  const auto end = static_cast<uint32_t>(access.end());
  Record* last = added == 0 ? nullptr : &FromNewest(0);
  if (last != nullptr && last->epoch != epoch) last = nullptr;

  if (last != nullptr && last->site == visitor.site && Extend(*last, visitor, access)) {
    last->end = end;
    last->epoch_end = std::max(last->epoch_end, end);
    if (last->epoch_columns_end != 0) {
      last->epoch_columns_end =
          std::max(last->epoch_columns_end, static_cast<uint32_t>(begin + bursts.length));
    }
    last->stamp = newest = visitor.stamp;
    return;
  }
  const bool in_columns =
      bursts.count > 1 && bursts.outer_count == 1 &&
      (last == nullptr || (last->epoch_columns_end != 0 && last->count == bursts.count &&
                           last->stride == bursts.stride));
  const uint32_t columns_end = std::max(static_cast<uint32_t>(begin + bursts.length),
                                        last != nullptr ? last->epoch_columns_end : 0);
  const Record record{begin,
                      end,
                      last != nullptr ? std::min(last->epoch_begin, begin) : begin,
                      last != nullptr ? std::max(last->epoch_end, end) : end,
                      last != nullptr ? last->epoch_records + 1 : 1,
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
  FromNewest(0) = record;
  __builtin_prefetch(&FromNewest(ring.size() - 1));
  newest = visitor.stamp;
}

}  // namespace aicsim::sim
