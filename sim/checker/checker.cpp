#include "sim/checker/checker.h"

#include <algorithm>
#include <utility>

#include "isa/instruction.h"
#include "isa/vector/clobber.h"
#include "models/diagnosis/bounds.h"
#include "models/diagnosis/register_findings.h"
#include "sim/checker/gm_races.h"
#include "sim/checker/load_loop.h"
#include "sim/checker/local_history.h"
#include "sim/checker/polling_sites.h"
#include "sim/checker/refills.h"
#include "sim/checker/register_calls.h"
#include "sim/checker/scattered_history.h"
#include "sim/checker/shared_l1.h"
#include "sim/checker/thread_races.h"
#include "sim/checker/undefined_flow.h"

namespace aicsim::sim {
namespace {

using models::EventKind;

constexpr uint64_t kUbWindow = isa::WindowPointer(isa::Memory::kUb, 0);

Lane LaneOf(const models::Event& event, const isa::Access& access) {
  if (event.pipe != isa::Pipe::kScalar) return static_cast<Lane>(event.pipe);
  return access.writes() && access.at.memory != isa::Memory::kGm ? kScalarStoreLane
                                                                 : kScalarBlockingLane;
}

bool IsVectorWrite(const Visitor& visitor) {
  return visitor.writes() && models::KindOf(visitor.core) == isa::CoreKind::kVector;
}

bool IsVectorReadFirst(const Visitor& earlier, const Visitor& later) {
  return later.lane == Index(isa::Pipe::kVector) && earlier.lane == later.lane &&
         earlier.actor == later.actor && !earlier.writes();
}

}  // namespace

struct Checker::Parts {
  struct OnChip;

  Parts(const models::Platform& chip, const models::GlobalMemory& gm, CheckerMemory& memory,
        models::Findings& findings)
      : platform(chip),
        allocations(gm),
        all_findings(findings),
        undefined(gm, memory.undefined_gm, memory.settle, findings),
        thread_races(gm, segments, findings),
        log(gm, undefined, findings),
        gm_races(chip, gm, memory.gm_limits, ordering, segments, thread_order, copied_polls, log) {}

  // `event` is given if `access` is one of its own, whose data can then be followed.
  void VisitOnChip(const Visitor& visitor, const isa::Access& access, const Clock& clock,
                   uint32_t epoch, const models::Event* event = nullptr) {
    OnChip& holder = on_chip[models::HolderOf(visitor.core, access.at)];
    holder.histories[Index(access.at.memory)].Visit(visitor, access, clock, epoch, conflicts);
    if (access.at.memory == isa::Memory::kUb && !holder.scattered.empty())
      holder.scattered.FindConflicts(visitor, access, clock, conflicts);
    if (!segments.empty() && access.at.memory == isa::Memory::kUb) [[unlikely]]
      JudgeAgainstThreads(holder, visitor, access, clock);
    if (access.at.memory == isa::Memory::kL1 && event != nullptr && IsVectorWrite(visitor))
      LogEqualCopies(holder.shared_l1, *event, visitor, access);
    if (!conflicts.empty()) LogConflicts(visitor, access, event);
    if (access.at.memory == isa::Memory::kUb && !holder.refills.history.empty())
      JudgeAgainstRefills(holder.refills, visitor, access, clock);
  }

  // Also drops the conflicts that threads order, and those of flags with the polls that await them.
  [[gnu::noinline]] void JudgeAgainstThreads(OnChip& holder, const Visitor& visitor,
                                             const isa::Access& access, const Clock& clock) {
    if (holder.threads) holder.threads->FindConflicts(visitor, access, clock, conflicts);
    const auto awaits = [&](const Visitor& poll, const Visitor& flag) {
      return flag.segment != 0 && poll.lane == kScalarBlockingLane && !poll.writes() &&
             polling_sites.Covers(poll.site);
    };
    std::erase_if(conflicts, [&](const Conflict& conflict) {
      return (conflict.earlier.via == Via::kPoll && visitor.lane == kScalarStoreLane) ||
             awaits(conflict.earlier, visitor) || awaits(visitor, conflict.earlier) ||
             segments.Orders(conflict.earlier, visitor, clock);
    });
  }

  // Leaves the conflicts whose order matters.
  [[gnu::noinline]] void LogEqualCopies(SharedL1& l1, const models::Event& event,
                                        const Visitor& visitor, const isa::Access& access) {
    if (!l1.Repeats(event, access)) return;
    std::erase_if(conflicts, [&](const Conflict& conflict) {
      if (!IsVectorWrite(conflict.earlier)) return false;
      log.Add(RaceLog::Trouble::kEqualBytes, conflict, visitor, access.at);
      return true;
    });
  }

  [[gnu::noinline]] void JudgeAgainstRefills(Refills& refills, const Visitor& visitor,
                                             const isa::Access& access, const Clock& clock) {
    refills.history.FindConflicts(visitor, access, clock, conflicts);
    if (!visitor.writes()) LogReadsOfRefills(visitor, access);
    LogConflicts(visitor, access);
  }

  // Leaves the conflicts between two writes.
  void LogReadsOfRefills(const Visitor& visitor, const isa::Access& access) {
    std::erase_if(conflicts, [&](const Conflict& conflict) {
      if (visitor.writes() && conflict.earlier.writes()) return false;
      log.Add(RaceLog::Trouble::kEqualBytes, conflict, visitor, access.at);
      return true;
    });
  }

  // False if the fill changes something, and is a write like any other.
  [[gnu::noinline]] bool VisitRefill(const models::Event& event, const Clock& clock,
                                     uint32_t epoch) {
    OnChip& holder = on_chip[event.core];
    LocalHistory& ub = holder.histories[Index(isa::Memory::kUb)];
    if (!holder.refills.Repeats(event, ub) || !holder.scattered.empty() || holder.threads)
      return false;
    const isa::Access& target = event.description->accesses.front();
    const Visitor visitor = VisitorOf(event, target, clock);
    ub.FindConflicts(visitor, target, clock, conflicts);
    holder.refills.history.Visit(visitor, target, clock, epoch, conflicts);
    LogReadsOfRefills(visitor, target);
    LogConflicts(visitor, target);
    return true;
  }

  // Of an access that is only an upper bound. Without its places, only its first byte is sure.
  [[gnu::noinline]] void VisitPlaces(const models::Event& event, const Visitor& visitor,
                                     const isa::Access& bound, const Clock& clock, uint32_t epoch) {
    if (FunctionOf(event) != nullptr) places = SourceOf(event, bound).places;
    if (!event.description->steered || places.offsets.empty())
      return VisitOnChip(visitor, {bound.at, {1}, bound.kind}, clock, epoch);
    if (places.length == 0) return;
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (const uint32_t offset : places.offsets) {
      least = std::min(least, offset);
      most = std::max(most, offset);
    }
    reach.Reset(event.description->target());
    reach.name = event.description->name;
    reach.Touch(bound.kind, bound.name, bound.at, {most + places.length});
    // A read of the places that data picked is meant to be used, so it is not followed.
    reach.work = bound.writes() ? event.description->work : isa::Work{};
    models::CheckBounds(reach, allocations, event.core, event.site, all_findings);
    if (models::IsFollowedPastTensor(reach, reach.accesses.front()))
      undefined.FollowOverrun(event, reach.accesses.front());

    const isa::Access hull{bound.at + least, {most - least + places.length}, bound.kind};
    if (least == most) return VisitOnChip(visitor, hull, clock, epoch);
    OnChip& holder = on_chip[event.core];
    const auto races = [&](const isa::Access& access) {
      conflicts.clear();
      holder.histories[Index(isa::Memory::kUb)].FindConflicts(visitor, access, clock, conflicts);
      holder.scattered.FindConflicts(visitor, access, clock, conflicts);
      return !conflicts.empty();
    };
    if (races(hull) && std::ranges::any_of(places.offsets, [&](uint32_t offset) {
          return races({bound.at + offset, {places.length}, bound.kind});
        }))
      LogConflicts(visitor, bound);
    if (visitor.writes()) JudgeAgainstRefills(holder.refills, visitor, hull, clock);
    holder.scattered.Add(visitor, bound.begin(), places, {hull.begin(), hull.end()});
  }

  [[gnu::noinline]] void LogConflicts(const Visitor& visitor, const isa::Access& access,
                                      const models::Event* event = nullptr) {
    for (const Conflict& conflict : conflicts) {
      // The vector pipe keeps its own result registers in order, and a library its scratch space.
      const bool kept_in_order = access.at.memory == isa::Memory::kSpr ||
                                 isa::IsAnyOf(+isa::vector::Clobber::kName, visitor.instruction,
                                              conflict.earlier.instruction);
      if (kept_in_order && conflict.earlier.lane == visitor.lane) continue;
      if (IsVectorReadFirst(conflict.earlier, visitor)) {
        log.Add(RaceLog::Trouble::kReadFirst, conflict, visitor, access.at);
      } else if (event != nullptr) {
        has_raced = true;
        log.AddUnordered(*event, access, conflict, visitor);
      } else {
        log.Add(RaceLog::Trouble::kUnordered, conflict, visitor, access.at);
      }
    }
    conflicts.clear();
  }

  static Visitor VisitorOf(const models::Event& event, const isa::Access& access,
                           const Clock& clock) {
    const isa::reg::Call call = CallOf(event, access);
    return {call.name,
            call.site,
            static_cast<Stamp>(event.sequence),
            clock.actor,
            static_cast<uint16_t>(event.core),
            LaneOf(event, access),
            access.kind};
  }

  void VisitAll(const models::Event& event, const Clock& clock) {
    if (IsPoll(event)) {
      Poll(event, clock);
      if (event.description->accesses.front().at.memory == isa::Memory::kGm) return;
    } else if (copied_polls.IsWatching(event.core)) {
      copied_polls.NoteAccesses(event);
    }
    const uint32_t epoch = ordering.Epoch(event.core, event.pipe);
    for (const isa::Access& access : event.description->accesses) {
      if (models::IsFollowedPastTensor(*event.description, access)) [[unlikely]]
        undefined.FollowOverrun(event, access);
    }
    if (Refills::IsFill(event) && VisitRefill(event, clock, epoch)) return;
    has_raced = false;
    for (const isa::Access& access : event.description->accesses) {
      const Visitor visitor = VisitorOf(event, access, clock);
      if (access.at.memory == isa::Memory::kGm) {
        gm_races.Visit(event, visitor, access, clock);
      } else if (access.exact) [[likely]] {
        VisitOnChip(visitor, access, clock, epoch, &event);
      } else {
        VisitPlaces(event, visitor, access, clock, epoch);
      }
    }
    // A loop that goes on past its rows reads further than it needs, too.
    if (event.pipe == isa::Pipe::kVector && event.kind == EventKind::kInstruction && !has_raced &&
        event.site != models::kUnknownSite && event.description->accesses.size() > 1)
      log.NoteSoundRead(event.site);
  }

  void VisitStretch(const models::Event& event, const models::Stretch& stretch) {
    const Clock& clock = ordering.Begin(event);
    const auto& steps =
        thread_order.Follow(event, clock, stretch, [&](const models::SiteFootprint& footprint) {
          return HearPipes(event, footprint, stretch.has_spun, clock);
        });
    thread_races.Judge(event.core, stretch, steps);
    models::Event at_line = event;
    // Reads come first, as the stretch's own writes must not pass for what they found.
    for (const bool reads : {true, false}) {
      for (const models::SiteFootprint& footprint : stretch.footprints) {
        if (footprint.ranges.empty() || Reads(footprint.site->use) != reads) continue;
        at_line.site = footprint.where;
        ForEachAccess(footprint, allocations, thread_accesses, [&](const isa::Access& access) {
          FollowThreadData(at_line, *footprint.site, access);
          if (steps.empty())
            VisitThreads(at_line, *footprint.site, access, {}, stretch.has_spun, clock);
        });
      }
    }
    for (const ThreadOrder::Step& step : steps) {
      const models::WarpAccess& access = stretch.accesses[step.access];
      at_line.site = stretch.footprints[access.site->number - 1].where;
      VisitThreads(at_line, *access.site, stretch.AccessOf(access, step.lane), step,
                   stretch.has_spun, clock);
    }
  }

  std::optional<Clock> HearPipes(const models::Event& event, const models::SiteFootprint& footprint,
                                 bool has_spun, const Clock& clock) {
    std::optional<Clock> heard;
    const AicsimThreadSite& site = *footprint.site;
    if (site.use != isa::simt::Use::kPoll && !site.awaits) return heard;
    ForEachAccess(footprint, allocations, thread_accesses, [&](isa::Access access) {
      access.kind = isa::AccessKind::kRead;
      const Visitor poll = VisitorOf(event, access, clock);
      if (access.at.memory == isa::Memory::kGm)
        return gm_races.HearPipes(poll, access, clock, heard);
      if (!has_spun && !site.awaits) return;
      LocalHistory& ub = on_chip[event.core].histories[Index(isa::Memory::kUb)];
      ub.FindConflicts(poll, access, clock, conflicts);
      for (const Conflict& write : std::exchange(conflicts, {})) {
        if (write.earlier.lane != kScalarStoreLane) continue;
        if (!heard) heard = {.actor = clock.actor};
        for (const Lane lane : {kScalarStoreLane, kScalarBlockingLane})
          heard->own[lane] = std::max(heard->own[lane], write.earlier.stamp);
      }
    });
    return heard;
  }

  void FollowThreadData(const models::Event& event, const AicsimThreadSite& site,
                        const isa::Access& access) {
    if (access.reads()) {
      const uint64_t window = access.at.memory == isa::Memory::kGm ? 0 : kUbWindow;
      undefined.OnThreadRead(event, access, [&](isa::ByteRange bytes) {
        // A struct's padding is copied with it, and is shorter than the widest member.
        if (site.is_copy &&
            bytes.end - bytes.begin < std::min<uint64_t>(site.bytes, sizeof(uint64_t)))
          return true;
        return thread_races.IsWrittenFirst({window + bytes.begin, window + bytes.end});
      });
    }
    if (access.writes()) undefined.OnThreadWrite(event, access);
  }

  // `event` has the line of the access.
  void VisitThreads(const models::Event& event, const AicsimThreadSite& site,
                    const isa::Access& access, const ThreadOrder::Step& step, bool has_spun,
                    const Clock& clock) {
    using isa::simt::Use;
    const bool in_gm = access.at.memory == isa::Memory::kGm;
    const Use use = site.use;
    if (use == Use::kPoll && (in_gm || has_spun || site.awaits)) return;
    const bool awaits = site.awaits && IsAtomic(use);
    Visitor visitor = VisitorOf(event, access, clock);
    visitor.segment = step.segment;
    if (awaits) visitor.via = Via::kPoll;
    if (in_gm) {
      if (use == Use::kVolatileWrite) visitor.kind = isa::AccessKind::kAtomic;
      if (use == Use::kCompareAndSwap) visitor.via = Via::kPoll;
      return gm_races.VisitThreads(
          visitor, step.mark, awaits, access, clock,
          [&](isa::ByteRange bytes) { return thread_races.Changes(bytes); });
    }
    if (step.segment == 0)
      return VisitOnChip(visitor, access, clock, ordering.Epoch(event.core, event.pipe));
    OnChip& holder = on_chip[event.core];
    holder.histories[Index(isa::Memory::kUb)].FindConflicts(visitor, access, clock, conflicts);
    holder.scattered.FindConflicts(visitor, access, clock, conflicts);
    JudgeAgainstThreads(holder, visitor, access, clock);
    LogConflicts(visitor, access);
    JudgeAgainstRefills(holder.refills, visitor, access, clock);
    if (!holder.threads)
      holder.threads = std::make_unique<GmHistory>(AccessSet::Limits(), segments);
    visitor.segment = step.mark;
    holder.threads->AddSmall(visitor, {access.begin(), access.end()});
  }

  bool IsPoll(const models::Event& event) {
    return event.kind == EventKind::kScalarAccess && !polling_sites.empty() &&
           event.description->accesses.front().reads() && polling_sites.Covers(event.site);
  }

  [[gnu::noinline]] void Poll(const models::Event& event, const Clock& clock) {
    const isa::Access& access = event.description->accesses.front();
    const Visitor poll = VisitorOf(event, access, clock);
    if (access.at.memory == isa::Memory::kGm) {
      gm_races.Poll(event, poll, access, clock);
    } else if (access.at.memory == isa::Memory::kUb) {
      thread_order.NotePoll(poll, {kUbWindow + access.begin(), kUbWindow + access.end()});
      copied_polls.Poll(poll, {access.begin(), access.end()},
                        on_chip[event.core].histories[Index(isa::Memory::kUb)], conflicts);
      gm_races.Learn(event, poll, conflicts);
      conflicts.clear();
    }
  }

  // Comes before any other event, so the pipe's clock is still that of the loop.
  void EndLoop() {
    if (loop_clock == nullptr) return;
    const uint32_t epoch = ordering.Epoch(loop.core, isa::Pipe::kMte1);
    for (const isa::Access& access : loop.accesses) {
      VisitOnChip({loop.name, loop.site, static_cast<Stamp>(loop.sequence), loop_clock->actor,
                   static_cast<uint16_t>(loop.core), Index(isa::Pipe::kMte1), access.kind},
                  access, *loop_clock, epoch);
    }
    loop_clock = nullptr;
  }

  struct OnChip {
    std::array<LocalHistory, isa::kMemoryCount> histories;
    ScatteredHistory scattered;
    std::unique_ptr<GmHistory> threads;  // The accesses to UB that have segments.
    Refills refills;
    SharedL1 shared_l1;
  };

  const models::Platform& platform;
  const models::GlobalMemory& allocations;
  models::Findings& all_findings;
  Ordering ordering;
  SegmentGraph segments;
  ThreadOrder thread_order{segments};
  CopiedPolls copied_polls;
  UndefinedFlow undefined;
  ThreadRaces thread_races;
  RaceLog log;
  GmRaces gm_races;
  std::vector<OnChip> on_chip;  // By core.
  PollingSites polling_sites;
  isa::Places places;  // Of the latest steered instruction.
  isa::Description reach;
  std::vector<isa::Access> thread_accesses;
  std::vector<Conflict> conflicts;
  bool has_raced = false;  // An on-chip access of the current event.
  LoadLoop loop;
  const Clock* loop_clock = nullptr;  // Null while no loop is open.
};

Checker::Checker(const models::Platform& platform, const models::GlobalMemory& gm,
                 CheckerMemory& memory, models::Findings& findings)
    : parts_(std::make_unique<Parts>(platform, gm, memory, findings)) {}

Checker::~Checker() = default;

void Checker::OnLaunchBegin(const models::Kernel& kernel, uint32_t /*blocks*/) {
  Parts& parts = *parts_;
  const size_t cores = parts.platform.cube_cores * models::kCoresPerGroup;
  parts.ordering.BeginLaunch(parts.platform, kernel);
  parts.thread_order.BeginLaunch();
  parts.log.BeginLaunch(cores);
  parts.gm_races.BeginLaunch(cores);
  parts.undefined.BeginLaunch(cores, kernel.name);
  parts.copied_polls.BeginLaunch(cores);
  parts.polling_sites = {};
  parts.on_chip.clear();
  parts.on_chip.resize(cores);
}

void Checker::OnBlockBegin(models::CoreId core, const models::BlockPosition& /*position*/,
                           models::Cycles /*time*/) {
  parts_->ordering.BeginBlock(core);
}

void Checker::OnBuffer(models::CoreId core, const models::Buffer& buffer) {
  parts_->log.NoteBuffer(core, buffer);
}

void Checker::OnPolling(models::SiteId site) { parts_->polling_sites.Add(site); }

void Checker::OnReposting(models::SiteId site) { parts_->gm_races.NoteReposting(site); }

void Checker::OnCacheDrop(models::CoreId core, uint64_t line) {
  parts_->gm_races.DropLine(core, line);
}

void Checker::BeforeGmWrite(const models::Event& event, models::Executor& executor) {
  parts_->EndLoop();
  parts_->gm_races.BeforeWrite(event, executor);
}

void Checker::OnSteered(const models::Event& event) {
  parts_->places.offsets.clear();
  if (event.memories != nullptr)
    event.type->locate(event.instruction, *event.memories, parts_->places);
  parts_->undefined.OnSteered(event);
  const isa::reg::VectorFunction* function = FunctionOf(event);
  if (function == nullptr) return;
  for (const isa::reg::Problem& problem : function->footprint().problems) {
    if (problem.raced_reads.empty()) {
      parts_->all_findings.Add(models::FindingOf(problem, event.core));
    } else {
      parts_->undefined.FollowRace(event, problem);
    }
  }
}

void Checker::OnThreads(const models::Event& event, const models::Stretch& stretch) {
  parts_->EndLoop();
  parts_->VisitStretch(event, stretch);
}

void Checker::OnEvent(const models::Event& event) {
  Parts& parts = *parts_;
  parts.ordering.Count(event);
  if (parts.loop_clock == nullptr || !parts.loop.Extend(event)) {
    parts.EndLoop();
    const Clock& clock = parts.ordering.Begin(event);
    if (event.description == nullptr) return;
    if (std::holds_alternative<isa::SimtWork>(event.description->work)) [[unlikely]] {
      parts.thread_order.EndBlock(event, clock);
      return parts.ordering.EndInstruction(event);
    }
    if (LoadLoop::CanStart(event)) {
      parts.loop.Start(event);
      parts.loop_clock = &clock;
    } else {
      parts.VisitAll(event, clock);
    }
  }
  if (event.kind == EventKind::kInstruction) {
    parts.ordering.EndInstruction(event);
    if (!event.description->steered) parts.undefined.OnInstruction(event);
  } else if (event.kind == EventKind::kScalarAccess) {
    if (event.pipe == isa::Pipe::kVector) parts.ordering.EndInstruction(event);
    parts.undefined.OnScalarAccess(event, parts.IsPoll(event));
  }
}

void Checker::OnClobber(const models::Event& event) {
  Parts& parts = *parts_;
  parts.EndLoop();
  parts.ordering.Count(event);
  parts.VisitAll(event, parts.ordering.Begin(event));
  parts.undefined.OnClobber(event);
}

void Checker::OnBlockEnd(models::CoreId core, const isa::Registers& /*registers*/) {
  Parts::OnChip& holder = parts_->on_chip[core];
  for (int memory = 0; memory < isa::kMemoryCount; ++memory) {
    LocalHistory& history = holder.histories[memory];
    if (history.may_have_missed()) parts_->log.NoteForgetting(static_cast<isa::Memory>(memory));
    history.Clear();
  }
  holder.scattered.Clear();
  if (holder.threads && holder.threads->may_have_missed())
    parts_->log.NoteForgetting(isa::Memory::kUb);
  holder.threads.reset();
  parts_->thread_order.Forget(core);
  holder.refills = {};
  parts_->copied_polls.EndBlock(core);
  parts_->log.ForgetBuffers(core);
  parts_->undefined.Forget(core);
}

void Checker::OnLaunchEnd(models::Cycles /*duration*/, bool completed) {
  parts_->EndLoop();
  parts_->gm_races.EndLaunch();
  parts_->log.EndLaunch(parts_->copied_polls);
  parts_->undefined.EndLaunch(completed);
}

}  // namespace aicsim::sim
