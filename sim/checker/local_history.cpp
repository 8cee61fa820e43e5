#include "sim/checker/local_history.h"

#include <algorithm>
#include <utility>

namespace aicsim::sim {
namespace {

// A ring grows until it holds its pipe's last epochs, or reaches the limit.
constexpr uint32_t kEpochsKept = 12;
constexpr size_t kLeastRecords = 32;
constexpr size_t kMostRecords = 1024;

// One conflict stands for all the writes that a read meets, so that all their data is followed.
void Widen(Conflict& conflict, isa::ByteRange more) {
  const isa::Access known{.at = {.address = conflict.address}, .bursts = conflict.bursts};
  conflict.address = std::min(known.begin(), more.begin);
  conflict.bursts = {std::max(known.end(), more.end) - conflict.address};
}

}  // namespace

void LocalHistory::Clear() {
  for (Stream& stream : streams_) {
    stream.newest = 0;
    stream.added = 0;
    stream.last = nullptr;
    stream.archive.reset();
  }
}

bool LocalHistory::may_have_missed() const {
  return std::ranges::any_of(streams_, [](const Stream& stream) {
    return stream.archive && stream.archive->moved.may_have_missed();
  });
}

bool LocalHistory::IsUntouchedSince(models::CoreId core, Stamp stamp, isa::ByteRange bytes) const {
  return std::ranges::all_of(streams_, [&](const Stream& stream) {
    if (!stream.writes || stream.added == 0) return true;
    if (stream.core != core) return false;
    for (size_t age = 0; age < stream.kept() && stream.FromNewest(age).stamp > stamp; ++age) {
      const Record& record = stream.FromNewest(age);
      if (!Intersect(bytes, {record.begin, record.end}).empty()) return false;
    }
    const Archive* old = stream.archive.get();
    return old == nullptr || old->newest <= stamp ||
           Intersect(bytes, {old->hull.begin, old->hull.end}).empty();
  });
}

std::optional<LocalHistory::Recent> LocalHistory::LastWrite(models::CoreId core,
                                                            isa::ByteRange bytes,
                                                            Stamp before) const {
  std::optional<Recent> found;
  for (const Stream& stream : streams_) {
    if (stream.core != core || !stream.writes) continue;
    for (size_t age = 0; age < stream.kept(); ++age) {
      const Record& record = stream.FromNewest(age);
      if (found && record.stamp <= found->stamp) break;
      if (record.stamp < before &&
          !SharedBytes(bytes.begin, {bytes.end - bytes.begin}, record.begin, record.bursts())
               .empty())
        found = {stream.lane, record.stamp, {record.begin, record.end}};
    }
  }
  return found;
}

std::vector<LocalHistory::Recent> LocalHistory::ReadsSince(models::CoreId core, Stamp first) const {
  std::vector<Recent> reads;
  for (const Stream& stream : streams_) {
    if (stream.core != core || stream.writes) continue;
    for (size_t age = 0; age < stream.kept() && stream.FromNewest(age).stamp >= first; ++age) {
      const Record& record = stream.FromNewest(age);
      reads.push_back({stream.lane, record.stamp, {record.begin, record.end}});
    }
  }
  return reads;
}

Visitor LocalHistory::Stream::VisitorOf(const Record& record) const {
  return {record.instruction,
          record.site,
          record.stamp,
          actor,
          core,
          lane,
          writes ? isa::AccessKind::kWrite : isa::AccessKind::kRead};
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

[[gnu::always_inline]] inline void LocalHistory::Stream::Check(const Visitor& visitor,
                                                               const isa::Bursts& bursts, Hull hull,
                                                               const Clock& clock,
                                                               std::vector<Conflict>& conflicts) {
  if (!writes && !visitor.writes()) return;
  const Stamp known = clock.Knows(actor, lane);
  if (newest <= known) return;
  if (core == visitor.core && lane == kScalarStoreLane &&
      PipeOf(visitor.lane) == isa::Pipe::kScalar)
    return;
  // With two buffers, the one unknown epoch lies in the other buffer.
  if (before_epoch <= known && (hull.begin >= last->epoch_end || hull.end <= last->epoch_begin))
    return;
  FindConflict(visitor, bursts, hull, clock, conflicts);
}

void LocalHistory::FindConflicts(const Visitor& visitor, const isa::Access& access,
                                 const Clock& clock, std::vector<Conflict>& conflicts) {
  for (Stream& stream : streams_)
    stream.Check(visitor, access.bursts, HullOf(access), clock, conflicts);
}

void LocalHistory::Visit(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                         uint32_t epoch, std::vector<Conflict>& conflicts) {
  const bool writes = visitor.writes();
  const Hull hull = HullOf(access);
  Stream* own = nullptr;
  for (Stream& stream : streams_) {
    if (stream.core == visitor.core && stream.lane == visitor.lane && stream.writes == writes)
      own = &stream;
    stream.Check(visitor, access.bursts, hull, clock, conflicts);
  }
  if (own == nullptr) own = &AddStream(visitor);
  const bool same_epoch = own->last != nullptr && own->last->epoch == epoch;
  if (!same_epoch) own->before_epoch = own->newest;
  if (!same_epoch || !own->Extend(visitor, hull)) own->Add(visitor, access.bursts, hull, epoch);
  own->newest = visitor.stamp;
  own->actor = visitor.actor;
}

void LocalHistory::Stream::FindConflict(const Visitor& visitor, const isa::Bursts& bursts,
                                        Hull hull, const Clock& clock,
                                        std::vector<Conflict>& conflicts) {
  const Stamp known = clock.Knows(actor, lane);
  const auto [begin, end] = hull;
  const Stamp same_instruction = core == visitor.core ? visitor.stamp : 0;
  bool found = false;
  for (size_t age = 0, records = kept(); age < records; ++age) {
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
    const isa::ByteRange shared = SharedBytes(record.begin, record.bursts(), begin, bursts);
    if (shared.empty()) continue;
    if (std::exchange(found, true)) {
      Widen(conflicts.back(), {record.begin, record.end});
      continue;
    }
    conflicts.push_back({VisitorOf(record), shared, record.begin, record.bursts()});
    if (visitor.writes()) return;
  }
  if (!archive || archive->newest <= known || begin >= archive->hull.end ||
      end <= archive->hull.begin)
    return;
  if (found) {
    conflicts.back().stands_for_more = true;
  } else {
    SearchArchive(visitor, bursts, hull, clock, conflicts);
  }
}

[[gnu::noinline]] void LocalHistory::Stream::SearchArchive(const Visitor& visitor,
                                                           const isa::Bursts& bursts, Hull hull,
                                                           const Clock& clock,
                                                           std::vector<Conflict>& conflicts) const {
  for (const uint8_t slot : archive->taken) {
    Record& record = archive->slots[slot];
    archive->moved.Add(VisitorOf(record), record.begin, record.bursts());
    record.stamp = 0;
  }
  archive->taken.clear();
  std::vector<Conflict> found;
  archive->moved.FindConflicts(visitor, hull.begin, bursts, clock, found);
  if (found.empty()) return;
  conflicts.push_back(
      std::ranges::max(found, {}, [](const Conflict& conflict) { return conflict.earlier.stamp; }));
  conflicts.back().stands_for_more = found.size() > 1;
}

inline void LocalHistory::Stream::Retire(const Record& record) {
  if (!archive) archive = std::make_unique<Archive>();
  const auto index = static_cast<uint8_t>((record.begin + record.end) % Archive::kSlots);
  Record& slot = archive->slots[index];
  archive->newest = record.stamp;
  if (slot.stamp == 0) {
    archive->taken.push_back(index);
  } else if (slot.begin != record.begin || !SameBursts(slot.bursts(), record.bursts())) {
    archive->moved.Add(VisitorOf(slot), slot.begin, slot.bursts());
  }
  slot = record;
  archive->hull = {std::min(archive->hull.begin, record.begin),
                   std::max(archive->hull.end, record.end)};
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
  // A loop whose period divides the ring replaces each record by its like.
  if (const Record& oldest = FromNewest(ring.size() - 1);
      added >= ring.size() && (oldest.begin != begin || !SameBursts(oldest.bursts(), bursts)))
    Retire(oldest);
  ++added;
  last = &(FromNewest(0) = record);
  __builtin_prefetch(&FromNewest(ring.size() - 1));
}

}  // namespace aicsim::sim
