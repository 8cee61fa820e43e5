#include "sim/checker/gm_races.h"

#include <algorithm>

#include "models/core/executor.h"
#include "models/simt/simt_unit.h"

namespace aicsim::sim {
namespace {

using isa::AccessKind;
using models::Event;
using models::EventKind;
using Trouble = RaceLog::Trouble;

constexpr uint64_t kMostSmallBytes = 64;

GmAccess EarlierOf(const Conflict& conflict) {
  return {conflict.earlier, conflict.address, conflict.bursts};
}

bool IsOfThreads(const Visitor& visitor) {
  return visitor.instruction == models::RunThreads::kName;
}

bool IsClash(const Visitor& earlier, const Visitor& later) {
  return earlier.kind == AccessKind::kWrite && later.kind == AccessKind::kWrite;
}

// A load past the data cache sees the word before or after an atomic update, and never between.
bool ReadsCounter(const Visitor& load, const Visitor& update) {
  return load.lane == kScalarBlockingLane && load.kind == AccessKind::kRead &&
         load.via == Via::kPipe && update.lane == kScalarBlockingLane &&
         update.kind == AccessKind::kAtomic;
}

}  // namespace

void GmRaces::BeginLaunch(size_t cores) { cores_.assign(cores, {}); }

void GmRaces::EndLaunch() {
  JudgeClashes();
  JudgeCounterReads();
  if (writers_.may_have_missed() ||
      std::ranges::any_of(histories_, [](const auto& of) { return of.second.may_have_missed(); }))
    log_.NoteForgetting(isa::Memory::kGm);
  histories_.clear();
  dirty_.clear();
  writers_ = {};
  twins_ = {};
  idle_writes_ = {};
  flag_write_.reset();
  last_atomics_.clear();
  latest_history_ = {};
  pipes_have_written_ = false;
  reposting_.clear();
}

GmHistory& GmRaces::HistoryOf(uint64_t address) {
  auto& [range, history] = latest_history_;
  if (address >= range.begin && address < range.end) return *history;
  const models::Allocation* allocation = gm_.Find(address);
  range = allocation != nullptr ? allocation->range : isa::ByteRange();
  history = &histories_.try_emplace(allocation, limits_, segments_).first->second;
  return *history;
}

void GmRaces::FindConflicts(const Visitor& visitor, const isa::Access& access, const Clock& clock) {
  conflicts_.clear();
  HistoryOf(access.begin()).FindConflicts(visitor, access, clock, conflicts_);
  std::erase_if(conflicts_, [&](const Conflict& conflict) {
    return writers_.WasSeen(conflict.earlier, clock);
  });
}

void GmRaces::Visit(const Event& event, Visitor visitor, const isa::Access& access,
                    const Clock& clock) {
  if (event.kind == EventKind::kCacheWriteBack) return WriteBack(event, visitor, access, clock);
  if (event.kind == EventKind::kCacheFill) {
    cores_[event.core][access.begin()] = clock;
    return;
  }
  const bool cached = event.kind == EventKind::kScalarAccess && !access.at.bypass_l2;
  if (cached && access.writes()) {
    DirtyLine& line = dirty_[{LineOf(access.begin()), event.core}];
    line = {visitor, models::Hull(line.bytes, {access.begin(), access.end()})};
    return;
  }
  if (cached) {
    visitor.via = Via::kCachedLoad;
    JudgeAgainstFill(visitor, access, clock);
  }
  if (!dirty_.empty() && access.reads()) JudgeAgainstDirtyLines(visitor, access);
  visitor.atomic_mode = event.description->atomic_mode;
  if (access.kind != AccessKind::kAtomic || event.pipe != isa::Pipe::kScalar)
    return Judge(event, visitor, access, clock);

  // It returns the old value, so it follows the update before it. `clock` learns in place.
  const auto [last, is_first] = last_atomics_.try_emplace(access.begin());
  if (!is_first) ordering_.Acquire(event, last->second);
  last->second = ordering_.Signal(event);
  Judge(event, visitor, access, clock);
}

void GmRaces::Poll(const Event& event, const Visitor& poll, const isa::Access& access,
                   const Clock& clock) {
  if (access.at.bypass_l2) polled_words_.insert(access.begin());
  if (const auto last = last_atomics_.find(access.begin()); last != last_atomics_.end())
    ordering_.Acquire(event, last->second);
  // The line that shows a write is at least as new as all that its writer knew.
  Clock* at_fill = access.at.bypass_l2 ? nullptr : &cores_[event.core].at(LineOf(access.begin()));
  Visitor reader = poll;
  reader.kind = AccessKind::kRead;
  FindConflicts(reader, access, at_fill != nullptr ? *at_fill : clock);
  thread_order_.NotePoll(poll, {access.begin(), access.end()});
  std::erase_if(conflicts_, [](const Conflict& write) { return write.earlier.segment != 0; });
  Learn(event, poll, conflicts_, at_fill);
  if (!access.writes()) return;
  Visitor updater = poll;
  updater.via = Via::kPoll;
  Visit(event, updater, access, clock);
}

void GmRaces::Learn(const Event& event, const Visitor& poll, const std::vector<Conflict>& seen,
                    Clock* also) {
  if (seen.empty()) return;
  Clock learned{.actor = poll.actor};
  learned.own[kScalarBlockingLane] = poll.stamp;
  JudgeFlagWrite();
  for (const Conflict& write : seen) {
    const std::optional<Visitor> change = idle_writes_.SeenInPlaceOf(write);
    if (change) learned.Join(writers_.Learn(*change, poll));
    if (!change || change->stamp != write.earlier.stamp) writers_.NoteSighting(write.earlier, poll);
  }
  ordering_.Acquire(event, learned);
  if (also != nullptr) also->Join(learned);
}

bool GmRaces::IsRepost(const Visitor& visitor) const {
  return visitor.lane == kScalarBlockingLane && visitor.writes() &&
         reposting_.contains(visitor.site);
}

void GmRaces::Judge(const Event& event, const Visitor& visitor, const isa::Access& access,
                    const Clock& clock) {
  FindConflicts(visitor, access, clock);
  HistoryOf(access.begin()).Add(visitor, access);
  if (visitor.writes()) writers_.Add(visitor, clock);
  pipes_have_written_ |= visitor.writes();
  if (visitor.kind == AccessKind::kWrite && may_be_a_flag_) flag_write_ = visitor;
  const GmAccess later{visitor, access.begin(), access.bursts};
  if (!visitor.writes() && !conflicts_.empty()) JudgeClashes();
  const bool clashes = std::ranges::any_of(
      conflicts_, [&](const Conflict& conflict) { return IsClash(conflict.earlier, visitor); });
  for (const Conflict& conflict : conflicts_) {
    const Visitor& earlier = conflict.earlier;
    if (visitor.writes() ? earlier.via == Via::kPoll : twins_.Agree(EarlierOf(conflict), later))
      continue;
    if (IsClash(earlier, visitor) && earlier.actor != visitor.actor &&
        (IsRepost(earlier) || IsRepost(visitor))) {
      reposted_.push_back(conflict.bytes);
    } else if (IsClash(earlier, visitor) || (clashes && !earlier.writes())) {
      clashes_.push_back({conflict, later});
    } else if (ReadsCounter(earlier, visitor) || ReadsCounter(visitor, earlier)) {
      counter_reads_.try_emplace({conflict.bytes.begin, earlier.site, visitor.site}, conflict,
                                 later);
    } else {
      log_.AddUnordered(event, access, conflict, visitor);
    }
  }
  if (!visitor.writes() && conflicts_.empty()) log_.NoteSoundRead(visitor.site);
  if (event.pipe == isa::Pipe::kMte2) NoteCopy(event, visitor, access);
}

void GmRaces::HearPipes(const Visitor& poll, const isa::Access& access, const Clock& clock,
                        std::optional<Clock>& heard) {
  if (!pipes_have_written_) return;
  FindConflicts(poll, access, clock);
  for (const Conflict& write : conflicts_) {
    if (IsOfThreads(write.earlier)) continue;
    if (!heard) heard = {.actor = poll.actor};
    heard->Join(writers_.KnownAt(write.earlier));
  }
}

void GmRaces::VisitThreads(const Visitor& visitor, Segment mark, bool awaits,
                           const isa::Access& access, const Clock& clock,
                           const std::function<bool(isa::ByteRange)>& changes) {
  if (!dirty_.empty() && access.reads()) JudgeAgainstDirtyLines(visitor, access);
  FindConflicts(visitor, access, clock);
  GmHistory& history = HistoryOf(access.begin());
  if (mark != 0 || access.end() - access.begin() <= kMostSmallBytes) {
    Visitor marked = visitor;
    marked.segment = mark;
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      history.AddSmall(marked, {address, address + length});
    });
  } else {
    history.Add(visitor, access);
  }
  if (visitor.writes()) writers_.Add(visitor, clock);
  for (const Conflict& conflict : conflicts_) {
    const Visitor& earlier = conflict.earlier;
    if (awaits && earlier.writes() && !IsOfThreads(earlier)) continue;
    // A plain read of a word that a compare-and-swap guards is a guess.
    if ((earlier.via == Via::kPoll && !visitor.writes()) ||
        (visitor.via == Via::kPoll && !earlier.writes()))
      continue;
    bool is_equal = IsClash(earlier, visitor);
    isa::ForEachBurst(access.begin(), access.bursts, [&](uint64_t address, uint64_t length) {
      if (!is_equal) return;
      const isa::ByteRange hull{conflict.address, conflict.address + conflict.bursts.span()};
      is_equal = SharedBytes(address, {length}, conflict.address, conflict.bursts).empty() ||
                 !changes(Intersect(hull, {address, address + length}));
    });
    log_.Add(is_equal ? Trouble::kEqualBytes : Trouble::kUnordered, conflict, visitor, access.at);
  }
}

void GmRaces::NoteCopy(const Event& event, const Visitor& reader, const isa::Access& source) {
  for (const isa::Access& target : event.description->accesses) {
    if (target.at.memory == isa::Memory::kUb)
      copied_polls_.NoteCopy(reader, source, target, conflicts_);
  }
}

// Settling the whole executor is dear, so it takes a clash.
void GmRaces::BeforeWrite(const Event& event, models::Executor& executor) {
  JudgeClashes();
  JudgeFlagWrite();
  executor_ = &executor;
  may_be_a_flag_ = false;
  if (executor.timing_only()) return;
  const std::vector<isa::Access>& accesses = event.description->accesses;
  // A cube core's transfers are computed later.
  may_be_a_flag_ = event.pipe == isa::Pipe::kScalar ||
                   (models::KindOf(event.core) == isa::CoreKind::kVector &&
                    std::ranges::all_of(accesses, IdleWrites::MayBeAFlag, &isa::Access::bursts));
  if (may_be_a_flag_) {
    for (const isa::Access& access : accesses) {
      if (access.at.memory == isa::Memory::kGm) executor.SettleFor(access);
    }
  } else {
    const Clock& clock = ordering_.Begin(event);
    const Visitor writer{.stamp = static_cast<Stamp>(event.sequence),
                         .actor = clock.actor,
                         .kind = AccessKind::kWrite};
    conflicts_.clear();
    for (const isa::Access& access : accesses) {
      if (access.at.memory != isa::Memory::kGm || access.kind != AccessKind::kWrite) continue;
      HistoryOf(access.begin()).FindWrites(writer, access, clock, conflicts_);
    }
    if (conflicts_.empty()) return;
    executor.Settle();
  }
  overwrite_.Remember(accesses);
}

void GmRaces::JudgeFlagWrite() {
  if (flag_write_) idle_writes_.Add(*flag_write_, overwrite_.ChangesNothing());
  flag_write_.reset();
}

void GmRaces::JudgeClashes() {
  if (!clashes_.empty()) {
    const bool computed = !executor_->timing_only();
    if (computed) {
      executor_->Settle();
      overwrite_.Compare(reposted_);
    }
    for (const auto& [conflict, later] : clashes_) {
      if (!conflict.earlier.writes()) continue;
      const bool two_blocks = conflict.earlier.actor != later.visitor.actor;
      Trouble trouble = two_blocks && !computed ? Trouble::kUncomputedBytes : Trouble::kUnordered;
      if (computed && !overwrite_.Changes(conflict)) trouble = Trouble::kEqualBytes;
      if (trouble == Trouble::kEqualBytes && two_blocks) twins_.Add(EarlierOf(conflict), later);
      log_.Add(trouble, conflict, later.visitor, {.address = later.address});
    }
    for (const auto& [conflict, later] : clashes_) {
      if (!conflict.earlier.writes() && !twins_.Agree(later, EarlierOf(conflict)))
        log_.Add(Trouble::kUnordered, conflict, later.visitor, {.address = later.address});
    }
  }
  clashes_.clear();
  reposted_.clear();
}

// A barrier looks at its counter on arrival, to learn which value to wait for.
void GmRaces::JudgeCounterReads() {
  for (const auto& [key, read] : counter_reads_) {
    const auto& [conflict, later] = read;
    if (!polled_words_.contains(conflict.bytes.begin))
      log_.Add(Trouble::kUnordered, conflict, later.visitor, {.address = later.address});
  }
  counter_reads_.clear();
  polled_words_.clear();
}

// A cached byte is as old as its line, so a write must be ordered before the fill.
void GmRaces::JudgeAgainstFill(const Visitor& visitor, const isa::Access& access,
                               const Clock& clock) {
  FindConflicts(visitor, access, cores_[visitor.core].at(LineOf(access.begin())));
  for (const Conflict& conflict : conflicts_) {
    const Visitor& writer = conflict.earlier;
    const bool ordered =
        writer.stamp <= clock.Knows(writer.actor, writer.lane) || writers_.WasSeen(writer, clock);
    if (ordered || visitor.via == Via::kRestOfLine)
      log_.Add(ordered ? Trouble::kStaleLine : Trouble::kUnordered, conflict, visitor, access.at);
  }
}

void GmRaces::JudgeAgainstDirtyLines(const Visitor& visitor, const isa::Access& access) {
  for (auto line = dirty_.lower_bound({LineOf(access.begin()), 0});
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

}  // namespace aicsim::sim
