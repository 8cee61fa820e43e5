#include "sim/checker/gm_races.h"

#include <algorithm>

#include "isa/arithmetic.h"

namespace aicsim::sim {
namespace {

using isa::AccessKind;
using models::Event;
using models::EventKind;
using Trouble = RaceLog::Trouble;

// Software barriers write a block or a cache line, and read at most one for each core.
constexpr uint64_t kLargestMessageBytes = 128;
constexpr uint64_t kLargestPollBytes = 8192;
constexpr size_t kMessageSlots = 4093;
constexpr size_t kRecentReads = 128;
constexpr size_t kMostFilledLines = 4096;

}  // namespace

void GmRaces::BeginLaunch(size_t cores) {
  histories_.clear();
  cores_.assign(cores, {});
  dirty_.clear();
  messages_.clear();
}

GmHistory& GmRaces::HistoryOf(uint64_t address) {
  const models::Allocation* allocation = gm_.Find(address);
  return histories_.try_emplace(allocation, allocation->range).first->second;
}

void GmRaces::Visit(const Event& event, Visitor visitor, const isa::Access& access,
                    const Clock& clock) {
  if (event.kind == EventKind::kCacheWriteBack) return WriteBack(event, visitor, access, clock);
  if (event.kind == EventKind::kCacheFill) {
    auto& filled = cores_[event.core].filled;
    if (filled.size() == kMostFilledLines) filled.clear();
    filled[access.begin()] = clock;
    return WatchForPolling(event, access);
  }
  const bool cached = event.kind == EventKind::kScalarAccess && !access.at.bypass_l2;
  if (cached && access.writes()) {
    DirtyLine& line = dirty_[{access.begin() - access.begin() % line_bytes_, event.core}];
    line = {visitor, models::Hull(line.bytes, {access.begin(), access.end()})};
    return;
  }
  if (cached) {
    visitor.via = Via::kCachedLoad;
    JudgeAgainstFill(visitor, access, clock);
  } else {
    WatchForPolling(event, access);
  }
  if (!dirty_.empty() && access.reads()) JudgeAgainstDirtyLines(visitor, access);
  Judge(event, visitor, access, clock);
}

void GmRaces::Judge(const Event& event, const Visitor& visitor, const isa::Access& access,
                    const Clock& clock) {
  GmHistory& history = HistoryOf(access.begin());
  conflicts_.clear();
  history.FindConflicts(visitor, access, clock, conflicts_);
  history.Add(visitor, access);
  for (const Conflict& conflict : conflicts_) {
    log_.Add(Trouble::kUnordered, conflict, visitor, access.at);
    if (!visitor.writes() && conflict.earlier.core != visitor.core) Receive(event, conflict.bytes);
  }
  if (access.kind == AccessKind::kAtomic && event.pipe == isa::Pipe::kScalar)
    Receive(event, {access.begin(), access.end()});
  if (visitor.writes() && access.bursts.span() <= kLargestMessageBytes) Post(event, access);
}

// A cached byte is as old as its line, so a write must be ordered before the fill.
void GmRaces::JudgeAgainstFill(const Visitor& visitor, const isa::Access& access,
                               const Clock& clock) {
  const auto& filled = cores_[visitor.core].filled;
  const auto fill = filled.find(access.begin() - access.begin() % line_bytes_);
  const Clock& at_fill = fill == filled.end() ? clock : fill->second;
  conflicts_.clear();
  HistoryOf(access.begin()).FindConflicts(visitor, access, at_fill, conflicts_);
  for (const Conflict& conflict : conflicts_) {
    const Visitor& writer = conflict.earlier;
    const bool ordered = writer.stamp <= clock.Knows(writer.core, writer.lane);
    if (ordered || visitor.via == Via::kRestOfLine)
      log_.Add(ordered ? Trouble::kStaleLine : Trouble::kUnordered, conflict, visitor, access.at);
  }
}

void GmRaces::JudgeAgainstDirtyLines(const Visitor& visitor, const isa::Access& access) {
  for (auto line = dirty_.lower_bound({access.begin() - access.begin() % line_bytes_, 0});
       line != dirty_.end() && line->first.first < access.end(); ++line) {
    const auto& [store, bytes] = line->second;
    if (store.core == visitor.core && visitor.via == Via::kCachedLoad) continue;
    const isa::ByteRange shared =
        SharedBytes(bytes.begin, {bytes.end - bytes.begin}, access.begin(), access.bursts);
    if (!shared.empty()) log_.Add(Trouble::kDirtyLine, {store, shared}, visitor, access.at);
  }
}

void GmRaces::WriteBack(const Event& event, Visitor visitor, const isa::Access& line,
                        const Clock& clock) {
  const isa::ByteRange stored = dirty_.extract({line.begin(), event.core}).mapped().bytes;
  cores_[event.core].reads.clear();
  visitor.instruction = "scalar store";

  Visitor rest = visitor;
  rest.kind = AccessKind::kRead;
  rest.via = Via::kRestOfLine;
  for (const isa::ByteRange part :
       {isa::ByteRange{line.begin(), stored.begin}, {stored.end, line.end()}}) {
    if (part.empty()) continue;
    const isa::Access untouched{.at = {.address = part.begin}, .bursts = {part.end - part.begin}};
    JudgeAgainstFill(rest, untouched, clock);
    HistoryOf(part.begin).Add(rest, untouched);
  }
  visitor.via = Via::kCachedStore;
  Judge(event, visitor,
        {.at = {.address = stored.begin},
         .bursts = {stored.end - stored.begin},
         .kind = AccessKind::kWrite},
        clock);
}

// A line polls if it fetches the same few bytes again, having only looked at them in between.
void GmRaces::WatchForPolling(const Event& event, const isa::Access& access) {
  std::vector<RecentRead>& reads = cores_[event.core].reads;
  if (access.writes()) return reads.clear();
  const bool by_scalar = event.pipe == isa::Pipe::kScalar;
  const uint32_t waits = ordering_.ScalarWaits(event.core);
  if (access.bursts.span() > kLargestPollBytes || (!by_scalar && waits == 0)) return;
  const auto before = std::find_if(reads.begin(), reads.end(), [&](const RecentRead& read) {
    return read.site == event.site && read.address == access.begin();
  });
  if (before == reads.end()) {
    if (reads.size() == kRecentReads) reads.clear();
    reads.push_back({event.site, access.begin(), waits});
  } else if (by_scalar || before->scalar_waits != waits) {
    log_.NotePolling(event.site);
  }
}

void GmRaces::Post(const Event& event, const isa::Access& access) {
  messages_.resize(kMessageSlots);
  Clock clock = ordering_.Signal(event);
  for (uint64_t block = access.begin() / isa::kBlockBytes;
       block < CeilDiv(access.end(), isa::kBlockBytes); ++block) {
    Message& message = messages_[block % kMessageSlots];
    // A counter, or a block of flags, speaks for all that have written to it.
    if (message.block == block) {
      message.clock.Join(clock);
    } else {
      message = {block, clock};
    }
  }
}

void GmRaces::Receive(const Event& event, isa::ByteRange bytes) {
  if (messages_.empty() || bytes.end - bytes.begin > kLargestMessageBytes) return;
  for (uint64_t block = bytes.begin / isa::kBlockBytes;
       block < CeilDiv(bytes.end, isa::kBlockBytes); ++block) {
    const Message& message = messages_[block % kMessageSlots];
    if (message.block == block) ordering_.Acquire(event, message.clock);
  }
}

}  // namespace aicsim::sim
