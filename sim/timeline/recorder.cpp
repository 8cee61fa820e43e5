#include "sim/timeline/recorder.h"

#include <utility>

#include "isa/arithmetic.h"

namespace aicsim::timeline {

namespace {

constexpr CoreId kNoCore = -1;
constexpr size_t kMaxBuffers = 1024;  // A kernel may reset its pool and declare more in a loop.
constexpr uint64_t kEventsPerMark = Recent<Record>::kReach / 2;
constexpr size_t kMaxMissedRanges = 1 << 16;

}  // namespace

void Recorder::OnLaunchBegin(const models::Kernel& kernel, uint32_t /*blocks*/) {
  running_ = {.kernel = kernel.name, .spool = &spool_, .first_record = spool_.size()};
  cores_.assign(platform_.cube_cores * models::kCoresPerGroup, {});
  first_core_ = {kNoCore, kNoCore};
  buffers_at_.clear();
  missed_ranges_.clear();
  reloads_.Restart();
}

void Recorder::OnBlockBegin(CoreId core, const models::BlockPosition& position, Cycles time) {
  if (cores_[core].blocks++ == 0) running_.first_blocks.push_back({core, position, time});
}

void Recorder::OnBuffer(CoreId core, const models::Buffer& buffer) {
  CoreId& first = first_core_[isa::Index(models::KindOf(core))];
  if (first == kNoCore) first = core;
  if (!ListsBuffers(core)) return;
  std::vector<models::Buffer>& buffers = running_.buffers;
  buffers_at_.erase(buffers_at_.lower_bound({buffer.memory, buffer.address}),
                    buffers_at_.lower_bound({buffer.memory, buffer.address + buffer.bytes}));
  if (buffers.size() == kMaxBuffers) {
    ++running_.buffers_left_out;
    return;
  }
  const size_t index = std::ranges::find(buffers, buffer) - buffers.begin();
  buffers_at_[{buffer.memory, buffer.address}] = index;
  if (index < buffers.size()) return;
  buffers.push_back(buffer);
  running_.buffer_uses.emplace_back();
}

bool Recorder::ListsBuffers(CoreId core) const {
  return core == first_core_[isa::Index(models::KindOf(core))] && cores_[core].blocks == 1;
}

void Recorder::NoteBufferUse(const isa::Access& access, isa::Pipe pipe) {
  const auto next = buffers_at_.upper_bound({access.at.memory, access.begin()});
  if (next == buffers_at_.begin()) return;
  const size_t index = std::prev(next)->second;
  const models::Buffer& buffer = running_.buffers[index];
  if (buffer.memory != access.at.memory || access.begin() >= buffer.address + buffer.bytes) return;
  BufferUse& use = running_.buffer_uses[index];
  if (access.writes()) ++use.writes[isa::Index(pipe)];
  if (access.reads()) ++use.reads[isa::Index(pipe)];
}

inline void Recorder::NoteIssue(const models::Event& event, Record& record) {
  record.issued = event.issued;
  record.scalar = static_cast<float>(event.scalar);
  record.free_run = static_cast<float>(event.issued - event.scalar_since);
  record.operation = operations_.Intern(event);
  record.core = static_cast<uint16_t>(event.core);
  record.pipe = event.pipe;
  record.kind = event.kind;
  record.scalar_cause = LinkTo(event.scalar_cause, event.id);
  const uint64_t sequence = event.sequence - event.clobbers;
  record.sequence = static_cast<uint32_t>(sequence);
  Core& core = cores_[event.core];
  core.first_sequence = std::min(core.first_sequence, sequence);
  core.last_sequence = std::max(core.last_sequence, sequence);
  running_.has_long_holds |= sequence < core.older_mark;
}

void Recorder::OnEvent(const models::Event& event) {
  if (--events_left_ < 0) return;
  Record& record = spool_.Append();
  NoteIssue(event, record);
  if (event.id % kEventsPerMark == 0) {
    for (Core& core : cores_) core.older_mark = std::exchange(core.newer_mark, core.last_sequence);
  }
  record.start = event.start;
  record.stall = static_cast<float>(event.start - event.ready);
  record.occupancy = static_cast<float>(event.cost.occupancy);
  record.latency = static_cast<float>(event.cost.latency);
  record.lost = event.cost.lost;
  record.cause = LinkTo(event.cause, event.id);
  record.reason = event.reason;
  for (const EventId earlier : event.after) {
    // The first place is the cause's, once it has come.
    if (record.after[0] == 0 || record.after[0] != record.cause) {
      record.after[1] = std::exchange(record.after[0], LinkTo(earlier, event.id));
    } else {
      record.after[1] = LinkTo(earlier, event.id);
    }
  }
  if (event.description != nullptr || event.kind == EventKind::kCrossCoreSet ||
      event.kind == EventKind::kCrossCoreWait) {
    NoteAccesses(event, record);
  }
}

void Recorder::OnOpenWait(const models::Event& event) {
  Record record{};
  NoteIssue(event, record);
  record.start = event.issued;
  const auto later =
      std::ranges::upper_bound(running_.open_waits, event.issued, {}, &Record::issued);
  running_.open_waits.insert(later, record);
}

void Recorder::NoteAccesses(const models::Event& event, Record& record) {
  DataOrder::Conflicts conflicts = cores_[event.core].data_order.Add(event);
  for (size_t i = 0; i < record.data.size(); ++i) {
    const auto latest =
        std::exchange(*std::ranges::max_element(conflicts, {}, &DataOrder::Conflict::event), {});
    record.data[i] = LinkTo(latest.event, event.id);
    if (record.data[i] == 0) break;
    if (latest.is_certain) record.certain_data |= 1U << i;
  }
  if (event.description == nullptr) return;

  const models::Cost& cost = event.cost;
  record.l2_hits = cost.l2_hits;
  record.l2_misses = cost.l2_misses;
  record.l2_service = cost.l2_service;
  record.hbm_service = cost.hbm_service;
  record.window = cost.window;
  for (const isa::Access& access : event.description->accesses) {
    if (access.at.memory != isa::Memory::kGm) {
      // The workroom of high-level calls lies past the end of UB, and is none of its use.
      const uint64_t size = platform_.memory_bytes[isa::Index(access.at.memory)];
      if (access.exact && access.end() <= size) NoteTouched(access);
      if (ListsBuffers(event.core)) NoteBufferUse(access, event.pipe);
      continue;
    }
    if (std::holds_alternative<isa::TransferWork>(event.description->work) &&
        event.kind == EventKind::kInstruction)
      reloads_.Add(event.core, record.operation, access, running_.reloads);
    if (cost.l2_misses != 0 && access.reads()) {
      // HBM gives whole sectors.
      const auto sector = static_cast<uint64_t>(platform_.l2_policy.sector_bytes);
      const uint64_t per_line = CeilDiv(access.bursts.bytes(), cost.l2_hits + cost.l2_misses);
      running_.missed_bytes += static_cast<double>(cost.l2_misses * RoundUp(per_line, sector));
      NoteMissed({access.begin() / sector * sector, RoundUp(access.end(), sector)});
    }
  }
}

void Recorder::NoteTouched(const isa::Access& access) {
  const int memory = isa::Index(access.at.memory);
  running_.highest_byte[memory] = std::max(running_.highest_byte[memory], access.end());
  constexpr uint64_t kLast = Launch::kTouchedParts - 1;
  const auto part_bytes =
      static_cast<uint32_t>(platform_.memory_bytes[memory] / Launch::kTouchedParts);
  if (part_bytes == 0) return;
  const auto part_of = [&](uint64_t byte) {
    return std::min<uint64_t>(static_cast<uint32_t>(byte) / part_bytes, kLast);
  };
  running_.touched[memory] |=
      UINT64_MAX << part_of(access.begin()) & UINT64_MAX >> (kLast - part_of(access.end() - 1));
}

void Recorder::NoteMissed(isa::ByteRange range) {
  auto next = missed_ranges_.upper_bound(range.begin);
  auto merged = next;
  // Past the limit a range joins the one before it, gap and all.
  if (next != missed_ranges_.begin() &&
      (std::prev(next)->second >= range.begin || missed_ranges_.size() >= kMaxMissedRanges)) {
    --merged;
  } else {
    merged = missed_ranges_.emplace_hint(next, range.begin, range.end);
  }
  merged->second = std::max(merged->second, range.end);
  while (next != missed_ranges_.end() && next->first <= merged->second) {
    merged->second = std::max(merged->second, next->second);
    next = missed_ranges_.erase(next);
  }
}

void Recorder::OnLaunchEnd(Cycles duration, bool completed) {
  running_.duration = duration;
  running_.completed = completed;
  running_.events = spool_.size() - running_.first_record;
  std::ranges::sort(running_.first_blocks, {}, &BlockStart::core);
  for (BlockStart& first : running_.first_blocks) {
    first.blocks = cores_[first.core].blocks;
    first.first_sequence = static_cast<uint32_t>(cores_[first.core].first_sequence);
  }
  double distinct = 0;
  for (const auto& [begin, end] : missed_ranges_) distinct += static_cast<double>(end - begin);
  running_.distinct_missed_bytes = std::min(distinct, running_.missed_bytes);
}

}  // namespace aicsim::timeline
