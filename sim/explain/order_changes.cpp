// Changes that let pipes and cores work at the same time.
#include <fmt/core.h>

#include <set>

#include "models/sync/flags.h"
#include "sim/explain/proposals.h"
#include "sim/explain/refilled_buffers.h"

namespace aicsim::explain {

namespace {

using isa::Memory;
using isa::Pipe;
using models::EventKind;
using Candidates = std::vector<const Candidate*>;

constexpr size_t kSyncLinesTried = 3;  // Of barriers, and again of flags.
constexpr const char* kNeedlessSync = "needless_sync";
constexpr const char* kBuffering = "buffering";

// The memory whose buffers a pipe fills.
Memory FilledBy(const Operation& operation) {
  if (operation.core_kind == isa::CoreKind::kVector) return Memory::kUb;
  if (operation.pipe == Pipe::kMte1) return Memory::kL0a;
  return operation.pipe == Pipe::kCube ? Memory::kL0c : Memory::kL1;
}

// For a flag or a mutex of its own core.
bool WaitsInCore(const Ran& ran) {
  return isa::IsAnyOf(ran.operation.kind, EventKind::kWaitFlag, EventKind::kLock);
}

// The waits after which a load reads from GM what was stored since its last run. No buffer ends
// them.
std::set<SiteId> WaitsForStoredValues(const Proposals& proposals) {
  std::array<double, 2> stored{};  // By isa::CoreKind.
  for (const Ran& ran : proposals.ran()) {
    if (ran.stores_gm())
      stored[isa::Index(ran.operation.core_kind)] +=
          ran.per_core * static_cast<double>(ran.operation.gm.bytes());
  }
  std::set<SiteId> waits;
  for (const Ran& ran : proposals.ran()) {
    const timeline::Reloads reloads = proposals.ReloadsOf(ran);
    const double in_an_iteration = stored[isa::Index(ran.operation.core_kind)] / ran.per_core;
    if (ran.sums.wait_for_stores && 2 * reloads.read_back >= ran.sums.events &&
        static_cast<double>(reloads.held_bytes) <= in_an_iteration + kNegligible) {
      waits.insert(proposals.recording().operations()[*ran.sums.wait_for_stores].site);
    }
  }
  return waits;
}

std::string RelaxingAdvice(const Operation& sync) {
  if (sync.kind == EventKind::kWaitFlag) {
    return fmt::format(
        "This wait for {} holds up work that does not depend on it. Move it, or the DeQue or "
        "AllocTensor that makes it, to just before the first instruction that needs it, if any.",
        models::EventName(sync.flag));
  }
  return fmt::format(
      "This {}{} holds up work that does not depend on it. Remove it, and order only the "
      "instructions that share bytes.",
      sync.name, sync.pipe == Pipe::kScalar ? "" : "<" + sync.Detail() + ">");
}

class OrderAdviser {
 public:
  explicit OrderAdviser(Proposals& proposals)
      : proposals_(proposals), value_waits_(WaitsForStoredValues(proposals)) {
    for (const Ran& ran : proposals.ran()) {
      const EventKind kind = ran.operation.kind;
      if (ran.operation.automatic) continue;
      if (kind == EventKind::kInstruction || kind == EventKind::kCrossCoreSet)
        working_calls_.insert(ran.operation.site);
    }
  }

  void Propose() {
    ProposeBuffers(ProposeRelaxingLines([&](const Ran& ran) {
      return ran.operation.kind == EventKind::kWaitFlag && IsUsers(ran);
    }));
    ProposeOverlap(ProposeFewerBarriers());
    ProposePrefetch();
    ProposeOverlappingCores();
    ProposeUnitFlags();
    ProposeKeepingValuesInUb();
  }

 private:
  // Not one that a call such as Fixpipe or SyncAll has inside, nor one of auto-sync.
  bool IsUsers(const Ran& ran) const {
    return !ran.operation.automatic && !working_calls_.contains(ran.operation.site);
  }
  Proposals::Filter UsersBarriers() const {
    return
        [this](const Ran& ran) { return timeline::IsBarrier(ran.operation.kind) && IsUsers(ran); };
  }
  bool WaitsForBuffer(const Ran& ran) const {
    return WaitsInCore(ran) && FreesBuffer(ran.sums.awaited_pipe, ran.operation.pipe) &&
           !(ran.sums.awaited_pipe == Pipe::kMte3 && value_waits_.contains(ran.operation.site));
  }
  Proposals::Filter BufferWaits() const {
    return [this](const Ran& ran) { return WaitsForBuffer(ran); };
  }

  std::string BuffersBehind(const Proposals::Filter& filter) const {
    Fillers fillers;
    for (const Ran& ran : proposals_.ran()) {
      if (filter(ran)) fillers.insert({ran.operation.core_kind, ran.operation.pipe});
    }
    return RefilledBuffers(proposals_.launch(), fillers);
  }

  std::string RoomIn(Memory memory) const {
    const double full = std::max(proposals_.Fill(memory),
                                 memory == Memory::kL0a ? proposals_.Fill(Memory::kL0b) : 0);
    if (full <= 0.5) return proposals_.UnusedRoom(memory, 2);
    return fmt::format(
        " {:.0f}% is in use, so tiles may have to shrink, which costs some of the gain.",
        100 * full);
  }

  // Each must clearly beat those before it, which ask less of the user.
  Candidate& ProposeMoreBuffering(const char* kind, std::string advice,
                                  const std::vector<Line>& lines) {
    Candidate& candidate = proposals_.Propose(kind, std::move(advice), lines);
    proposals_.Mark(candidate, &Edit::buffered, BufferWaits());
    candidate.parts = buffering_;
    buffering_.push_back(&candidate);
    return candidate;
  }

  void ProposeBuffers(const Candidates& later_waits) {
    for (const Memory memory : {Memory::kUb, Memory::kL1, Memory::kL0a, Memory::kL0c}) {
      const auto filter = [this, memory](const Ran& ran) {
        return WaitsForBuffer(ran) && FilledBy(ran.operation) == memory;
      };
      const std::vector<Line> lines = proposals_.StallingLines(filter);
      if (lines.empty()) continue;
      const Ran& wait = proposals_.RanOf(*lines[0].operation);
      Candidate& candidate = proposals_.Propose(
          kBuffering,
          fmt::format("Add a buffer to each queue in {}, or to each pair of flags: {} waits here "
                      "until {} frees one.{}",
                      memory == Memory::kL0a ? "L0A and L0B" : ManualName(memory),
                      Name(wait.operation.pipe), Name(wait.sums.awaited_pipe), RoomIn(memory)),
          lines);
      proposals_.Mark(candidate, &Edit::buffered, filter);
      if (working_calls_.contains(wait.operation.site))
        candidate.change.advice +=
            " This call has its own buffers, which its tiling or configuration sets.";
      else
        candidate.change.advice += BuffersBehind(filter);
      for (const Candidate* later : later_waits) {
        if (later->change.sites[0] == lines[0].site) candidate.parts.push_back(later);
      }
      buffering_.push_back(&candidate);
    }
    if (buffering_.size() < 2) return;
    ProposeMoreBuffering(kBuffering,
                         "Pipes wait for free buffers in several memories. Add a buffer to each "
                         "stage, in all of them at once." +
                             BuffersBehind(BufferWaits()),
                         proposals_.StallingLines(BufferWaits()));
  }

  Candidates ProposeRelaxingLines(const Proposals::Filter& filter) {
    std::vector<Line> lines = proposals_.StallingLines(filter);
    lines.resize(std::min(lines.size(), kSyncLinesTried));
    Candidates candidates;
    for (const Line& line : lines) {
      Candidate& candidate =
          proposals_.Propose(kNeedlessSync, RelaxingAdvice(*line.operation), {line});
      candidate.loss = kNeedlessSync;
      proposals_.Mark(candidate, &Edit::relaxed, [&](const Ran& ran) {
        return filter(ran) && proposals_.LineOf(ran) == line.site;
      });
      candidates.push_back(&candidate);
    }
    return candidates;
  }

  Candidates ProposeFewerBarriers() {
    Candidates parts = ProposeRelaxingLines(UsersBarriers());
    const std::vector<Line> barriers = proposals_.StallingLines(UsersBarriers());
    if (barriers.size() < 2) return parts;
    Candidate& all =
        proposals_.Propose(kNeedlessSync,
                           "These barriers hold up work that does not depend on them. Keep a "
                           "barrier or a flag only between instructions that share bytes.",
                           barriers);
    proposals_.Mark(all, &Edit::relaxed, UsersBarriers());
    all.parts = parts;
    parts.push_back(&all);
    return parts;
  }

  void ProposeOverlap(const Candidates& relaxing) {
    const std::vector<Line> lines = proposals_.StallingLines([&](const Ran& ran) {
      return ran.operation.kind == EventKind::kBarrierAll && IsUsers(ran);
    });
    if (lines.empty()) return;
    const auto works = [](const Ran& ran) { return ran.operation.kind == EventKind::kInstruction; };
    Candidate& overlap = ProposeMoreBuffering(
        kBuffering,
        "These barriers let only one pipe work at a time. Replace them with queues or flags, and "
        "add a buffer to each stage." +
            RoomIn(FilledBy(*lines[0].operation)) + BuffersBehind(works),
        lines);
    proposals_.Mark(overlap, &Edit::relaxed, UsersBarriers());
    proposals_.Mark(overlap, &Edit::buffered, works);
    overlap.parts.insert(overlap.parts.end(), relaxing.begin(), relaxing.end());
  }

  // A scalar unit that waits in each iteration issues the next loads late, however many buffers
  // there are.
  void ProposePrefetch() {
    std::array<bool, 2> held{};  // By isa::CoreKind, as is the next.
    std::array<bool, 2> fed_by_others{};
    for (const Ran& ran : proposals_.ran()) {
      if (ran.per_core < 2) continue;
      const int kind = isa::Index(ran.operation.core_kind);
      held[kind] |= ran.operation.pipe == Pipe::kScalar && WaitsInCore(ran);
      fed_by_others[kind] |= ran.operation.kind == EventKind::kCrossCoreWait;
    }
    const auto can_come_early = [&](const Ran& ran) {
      const int kind = isa::Index(ran.operation.core_kind);
      return ran.operation.pipe == Pipe::kMte2 && held[kind] && !fed_by_others[kind];
    };
    const std::vector<Line> lines = proposals_.LinesBy([&](const Ran& ran) {
      const bool is_new = proposals_.ReloadsOf(ran).read_back == 0;
      return can_come_early(ran) && ran.loads_gm() && is_new && ran.per_core > 1 ? ran.critical()
                                                                                 : 0;
    });
    if (lines.empty()) return;
    Candidate& prefetch = ProposeMoreBuffering(
        kBuffering,
        "The scalar unit waits in each iteration, so it issues these loads late. Give them a "
        "second buffer, and issue the next tile's loads before this tile's arithmetic." +
            RoomIn(FilledBy(*lines[0].operation)) + BuffersBehind(can_come_early),
        lines);
    proposals_.Mark(prefetch, &Edit::early, can_come_early);
  }

  void ProposeOverlappingCores() {
    const auto waits_on = [](isa::CoreKind kind) {
      return [kind](const Ran& ran) {
        return ran.sums.awaits_other_kind && ran.operation.core_kind == kind && ran.per_core > 1;
      };
    };
    std::vector<Line> lines = proposals_.StallingLines(waits_on(isa::CoreKind::kCube));
    const std::vector<Line> back = proposals_.StallingLines(waits_on(isa::CoreKind::kVector));
    if (lines.empty() || back.empty()) return;
    lines.insert(lines.end(), back.begin(), back.end());
    Candidate& candidate = proposals_.Propose(
        kBuffering,
        "The cube core and the vector cores wait for each other. Add a buffer to what they "
        "exchange, and let the cube core start the next tile before it waits for this one.",
        lines);
    proposals_.Mark(candidate, &Edit::buffered, waits_on(isa::CoreKind::kCube));
  }

  void ProposeUnitFlags() {
    const auto guards_l0c = [](const Ran& ran) {
      const auto [first, second] = std::minmax(ran.operation.pipe, ran.sums.awaited_pipe);
      return WaitsInCore(ran) && first == Pipe::kCube && second == Pipe::kFixpipe;
    };
    const std::vector<Line> lines = proposals_.StallingLines(guards_l0c);
    if (lines.empty()) return;
    Candidate& candidate = proposals_.Propose(
        "unit_flag",
        "Mmad and Fixpipe wait for each other's whole tile. Set unitFlag in both, in place of "
        "these flags or the CO1 queue, so that each follows the other block by block.",
        lines);
    proposals_.Mark(candidate, &Edit::unit_flag, guards_l0c);
  }

  void ProposeKeepingValuesInUb() {
    const auto reads_result = [&](const Ran& ran) {
      return WaitsInCore(ran) && ran.operation.pipe == Pipe::kScalar &&
             ran.sums.awaited_pipe == Pipe::kVector && ran.per_core > 1 &&
             !working_calls_.contains(ran.operation.site);
    };
    const std::vector<Line> lines = proposals_.StallingLines(reads_result);
    if (lines.empty()) return;
    Candidate& candidate = proposals_.Propose(
        "scalar_wait",
        "The scalar unit waits here for a vector result, and issues nothing meanwhile. If the "
        "value only feeds vector calls, leave it in UB and spread it with Brcb or a stride of 0.",
        lines);
    proposals_.Mark(candidate, &Edit::dropped, reads_result);
  }

  Proposals& proposals_;
  std::set<SiteId> value_waits_;
  std::set<SiteId> working_calls_;
  Candidates buffering_;
};

}  // namespace

void ProposeForOrder(Proposals& proposals) { OrderAdviser(proposals).Propose(); }

}  // namespace aicsim::explain
