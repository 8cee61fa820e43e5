#include "sim/explain/changes.h"

#include <fmt/core.h>

#include <functional>

#include "isa/arithmetic.h"
#include "models/sync/flags.h"
#include "sim/explain/replay.h"

namespace aicsim::explain {

namespace {

using isa::Index;
using isa::Memory;
using isa::Pipe;
using models::EventKind;
using models::Penalty;
using timeline::Operation;

constexpr double kSmallestGain = 0.01;  // Of the launch.
constexpr double kSmallestLine = 0.05;  // Of the costliest line of a change.
constexpr size_t kMostChanges = 5;
constexpr size_t kMostSites = 6;
constexpr size_t kSyncLinesTried = 3;  // Of barriers, and again of flags.
// A change in several places must beat the best of its parts by this factor.
constexpr double kWorthCombining = 1.25;

constexpr const char* kNeedlessSync = "needless_sync";

const char* PenaltyAdvice(Penalty penalty, Pipe pipe) {
  switch (penalty) {
    case Penalty::kMisalignment:
      return "Start each row in GM on a 512-byte boundary: pad the stride, or move the address.";
    case Penalty::kShortBurst:
      return "Move more contiguous bytes at a time: use longer rows or larger tiles.";
    case Penalty::kLayoutConversion:
      return "Widen the tile's rows, or store the operand in the layout that the cube reads.";
    case Penalty::kBankConflict:
      if (pipe == Pipe::kMte1)
        return "Put the buffer that is being filled and the one that is being read in different "
               "halves of L1.";
      return "Move the operands into different UB banks: pad a buffer, or change a block stride.";
    case Penalty::kL2Miss:
      return "The same data comes from HBM more than once: reuse it while the L2 still holds it.";
    case Penalty::kSameAddress:
      return "Cores touch the same lines at once: let each start at a different offset.";
    default:
      return nullptr;  // No change to one line saves a walk, or gives a core more of the bandwidth.
  }
}

// The memory whose buffers a pipe fills.
Memory FilledBy(const Operation& operation) {
  if (operation.core_kind == isa::CoreKind::kVector) return Memory::kUb;
  if (operation.pipe == Pipe::kMte1) return Memory::kL0a;
  return operation.pipe == Pipe::kCube ? Memory::kL0c : Memory::kL1;
}

bool WaitsForBuffer(const Operation& operation) {
  return operation.kind == EventKind::kWaitFlag &&
         FreesBuffer(operation.flag.from, operation.flag.to);
}

bool IsUsersBarrier(const Operation& operation) {
  return timeline::IsBarrier(operation.kind) && !operation.automatic;
}

// No placement of a load's buffer avoids this. Only less vector work does.
bool MeetsVectorUnit(Penalty penalty, const Operation& operation) {
  return penalty == Penalty::kBankConflict && operation.pipe == Pipe::kMte2;
}

class Adviser {
 public:
  Adviser(const Recording& recording, const Launch& launch, const Totals& totals)
      : recording_(recording), launch_(launch), totals_(totals) {}

  void Advise(Explanation& explanation) {
    ProposeCures();
    ProposeBuffers();
    ProposeRelaxing();
    ProposeLessScalarWork();
    PredictGains();

    std::vector<Change>& changes = explanation.changes;
    for (const Candidate& candidate : candidates_) {
      const Change& change = candidate.change;
      if (change.gain < kSmallestGain * launch_.duration) continue;
      if (std::ranges::any_of(candidate.parts, [&](size_t part) {
            return change.gain < kWorthCombining * candidates_[part].change.gain;
          })) {
        continue;
      }
      changes.push_back(change);
      if (change.kind == kNeedlessSync && candidate.parts.empty()) {
        explanation.losses.push_back({kNeedlessSync, change.sites[0], change.gain});
      }
    }
    AddImbalance(explanation);
    std::ranges::sort(changes, std::greater(), &Change::gain);
    changes.resize(std::min(changes.size(), kMostChanges));
  }

 private:
  // Cycles of the channels that all cores share.
  struct Service {
    Cycles l2 = 0;
    Cycles hbm = 0;
  };

  struct Candidate {
    Change change;
    Scenario scenario;
    Service freed;
    std::vector<size_t> parts = {};  // The candidates that it combines.
  };

  struct Line {
    SiteId site = models::kUnknownSite;
    Cycles cycles = 0;
    const Operation* operation = nullptr;  // One of the line's.
  };

  using Weight = std::function<Cycles(const Operation&, const OperationTotals&)>;
  using Filter = std::function<bool(const Operation&)>;

  // The heaviest first; none if together they are too light to matter.
  std::vector<Line> LinesBy(const Weight& weight) {
    std::map<SiteId, Line> by_site;
    Cycles sum = 0;
    for (timeline::OperationId id = 0; id < totals_.operations.size(); ++id) {
      const Operation& operation = recording_.operations()[id];
      const Cycles cycles = weight(operation, totals_.operations[id]);
      if (cycles < kNegligible) continue;
      const SiteId site = line_ids_(operation.site);
      by_site.try_emplace(site, Line{site, 0, &operation}).first->second.cycles += cycles;
      sum += cycles;
    }
    std::vector<Line> lines;
    if (sum < kSmallestGain * launch_.duration) return lines;
    for (const auto& [site, line] : by_site) lines.push_back(line);
    SortByCycles(lines);
    std::erase_if(lines, [&, most = lines[0].cycles](const Line& line) {
      return line.cycles < kSmallestLine * most;
    });
    return lines;
  }

  // Leaves out what only drains a block at its end, as the destructor of TPipe does.
  std::vector<Line> StallingLines(const Filter& filter) {
    return LinesBy([&](const Operation& operation, const OperationTotals& sums) {
      return filter(operation) && sums.holds_up_work ? sums.critical_stall + sums.critical : 0;
    });
  }

  std::vector<bool> Mark(const Filter& filter) const {
    std::vector<bool> marks(totals_.operations.size());
    for (timeline::OperationId id = 0; id < marks.size(); ++id) {
      marks[id] = filter(recording_.operations()[id]);
    }
    return marks;
  }

  Candidate& Propose(const char* kind, std::string advice, const std::vector<Line>& lines) {
    Candidate& candidate = candidates_.emplace_back();
    candidate.change = {kind, std::move(advice)};
    for (const Line& line : lines) {
      if (candidate.change.sites.size() < kMostSites) candidate.change.sites.push_back(line.site);
    }
    return candidate;
  }

  // Every byte has to come from HBM once.
  double AvoidableMisses() const {
    return launch_.missed_bytes > 0 ? 1 - launch_.distinct_missed_bytes / launch_.missed_bytes : 0;
  }

  // The share of the vector unit's time that its own bank conflicts take.
  double VectorConflicts() const {
    Cycles lost = 0;
    Cycles held = 0;
    for (timeline::OperationId id = 0; id < totals_.operations.size(); ++id) {
      if (recording_.operations()[id].pipe != Pipe::kVector) continue;
      lost += totals_.operations[id].lost[Index(Penalty::kBankConflict)];
      held += totals_.operations[id].occupancy;
    }
    return held > 0 ? lost / held : 0;
  }

  // Rows that are ragged or short also fetch lines that they do not need, and crowd the L2 with
  // requests. So curing them cures part of the misses and of the crowding as well.
  void Cure(Penalty penalty, timeline::OperationId id, Candidate& candidate) const {
    const OperationTotals& sums = totals_.operations[id];
    const isa::Bursts& rows = recording_.operations()[id].gm;
    auto& cured = candidate.scenario.cured[id];
    double fewer_lines = 0;
    double fewer_requests = 0;
    if (penalty == Penalty::kL2Miss) {
      fewer_lines = AvoidableMisses();
    } else if (sums.lost[Index(penalty)] > 0) {
      cured[Index(penalty)] = 1;
      fewer_requests = std::min(1.0, sums.lost[Index(penalty)] / sums.occupancy);
      const auto line = static_cast<uint64_t>(recording_.platform().l2_policy.line_bytes);
      const uint64_t needed = penalty == Penalty::kMisalignment
                                  ? CeilDiv(rows.length, line) * rows.count * rows.outer_count
                                  : CeilDiv(rows.bytes(), line);
      if (sums.l2_misses > needed * sums.events) {
        fewer_lines =
            1 - static_cast<double>(needed * sums.events) / static_cast<double>(sums.l2_misses);
      }
    }
    cured[Index(Penalty::kL2Miss)] = static_cast<float>(fewer_lines);
    cured[Index(Penalty::kSharedBandwidth)] =
        static_cast<float>(std::max(fewer_lines, fewer_requests));
    candidate.freed.l2 += fewer_requests * sums.l2_service;
    candidate.freed.hbm += fewer_lines * sums.hbm_service;
  }

  void ProposeCures() {
    const auto less_vector_work = static_cast<float>(VectorConflicts());
    for (int i = 0; i < models::kPenaltyCount; ++i) {
      const auto penalty = static_cast<Penalty>(i);
      const double share = penalty == Penalty::kL2Miss ? AvoidableMisses() : 1;
      const std::vector<Line> lines =
          LinesBy([&](const Operation& operation, const OperationTotals& sums) {
            return MeetsVectorUnit(penalty, operation) ? 0 : share * sums.critical_lost[i];
          });
      if (lines.empty()) continue;
      const Operation& worst = *lines[0].operation;
      const char* advice = PenaltyAdvice(penalty, worst.pipe);
      if (advice == nullptr) continue;
      Candidate& candidate = Propose(
          Name(penalty), fmt::format("{} Now: {}, {}.", advice, worst.name, worst.Detail()), lines);
      candidate.scenario.cured.resize(totals_.operations.size());
      for (timeline::OperationId id = 0; id < totals_.operations.size(); ++id) {
        if (MeetsVectorUnit(penalty, recording_.operations()[id])) {
          candidate.scenario.cured[id][i] = less_vector_work;
        } else {
          Cure(penalty, id, candidate);
        }
      }
    }
  }

  void ProposeRelaxingLines(const Filter& filter) {
    std::vector<Line> lines = StallingLines(filter);
    lines.resize(std::min(lines.size(), kSyncLinesTried));
    for (const Line& line : lines) {
      const Operation& sync = *line.operation;
      std::string what = sync.name;
      if (sync.kind == EventKind::kBarrier && sync.pipe != isa::Pipe::kScalar)
        what += fmt::format("<{}>", sync.Detail());
      if (sync.kind == EventKind::kWaitFlag)
        what += fmt::format("<{}>", models::EventName(sync.flag));
      Propose(kNeedlessSync,
              fmt::format("This {} holds up work that does not depend on it. Remove it, and order "
                          "only the instructions that share bytes.",
                          what),
              {line})
          .scenario.relaxed = Mark([&](const Operation& operation) {
        return filter(operation) && line_ids_(operation.site) == line.site;
      });
    }
  }

  void ProposeRelaxing() {
    ProposeRelaxingLines([](const Operation& operation) {
      return operation.kind == EventKind::kWaitFlag && !operation.automatic;
    });
    std::vector<size_t> parts;
    const size_t first = candidates_.size();
    ProposeRelaxingLines(IsUsersBarrier);
    for (size_t i = first; i < candidates_.size(); ++i) parts.push_back(i);

    const std::vector<Line> barriers = StallingLines(IsUsersBarrier);
    if (barriers.size() > 1) {
      Candidate& all = Propose(kNeedlessSync,
                               "These barriers hold up work that does not depend on them. Replace "
                               "them with flags between the pipes that share bytes.",
                               barriers);
      all.scenario.relaxed = Mark(IsUsersBarrier);
      all.parts = parts;
      parts.push_back(candidates_.size() - 1);
    }

    const std::vector<Line> full_barriers = StallingLines(
        [](const Operation& operation) { return operation.kind == EventKind::kBarrierAll; });
    if (full_barriers.empty()) return;
    Candidate& overlap =
        Propose("buffering",
                "These barriers let only one pipe work at a time. Replace them with "
                "queues or flags, and add a buffer to each stage.",
                full_barriers);
    overlap.scenario.relaxed = Mark(IsUsersBarrier);
    overlap.scenario.buffered = Mark([](const Operation& operation) {
      return WaitsForBuffer(operation) || operation.kind == EventKind::kInstruction;
    });
    for (size_t i = 0; i + 1 < candidates_.size(); ++i) {
      if (!candidates_[i].scenario.buffered.empty()) parts.push_back(i);
    }
    overlap.parts = parts;
  }

  std::string RoomIn(Memory memory) const {
    const auto fill = [&](Memory which) {
      return static_cast<double>(launch_.highest_byte[Index(which)]) /
             static_cast<double>(recording_.platform().memory_bytes[Index(which)]);
    };
    const double full = std::max(fill(memory), memory == Memory::kL0a ? fill(Memory::kL0b) : 0);
    if (full <= 0.5) return "";
    return fmt::format(
        " {:.0f}% is in use, so tiles may have to shrink, which costs some of the gain.",
        100 * full);
  }

  void ProposeBuffers() {
    for (const Memory memory : {Memory::kUb, Memory::kL1, Memory::kL0a, Memory::kL0c}) {
      const Filter filter = [memory](const Operation& operation) {
        return WaitsForBuffer(operation) && FilledBy(operation) == memory;
      };
      const std::vector<Line> lines = StallingLines(filter);
      if (lines.empty()) continue;
      const models::Flag& flag = lines[0].operation->flag;
      Propose("buffering",
              fmt::format("Add a buffer to each queue in {}: {} waits here until {} frees one.{}",
                          memory == Memory::kL0a ? "L0A and L0B" : ManualName(memory),
                          Name(flag.to), Name(flag.from), RoomIn(memory)),
              lines)
          .scenario.buffered = Mark(filter);
    }
  }

  void ProposeLessScalarWork() {
    const std::vector<Line> lines =
        LinesBy([](const Operation& operation, const OperationTotals& sums) {
          const bool is_access =
              operation.pipe == Pipe::kScalar && timeline::IsWork(operation.kind);
          const Cycles walks = sums.critical_lost[Index(Penalty::kTableWalk)];
          return sums.critical_scalar + (is_access ? sums.critical - walks : 0);
        });
    Cycles scalar = 0;
    for (const Line& line : lines) scalar += line.cycles;
    if (scalar < (launch_.duration - totals_.critical_launch) / 4) return;
    Propose(
        "scalar_work",
        "The pipes wait for the scalar unit; this is the gain from halving its work. Use larger "
        "tiles, hoist index arithmetic, and replace loops over elements with vector calls.",
        lines)
        .scenario.scalar_share = 0.5;
  }

  // Replay keeps each transfer's recorded cost, so it does not see the L2 or HBM fill up.
  Cycles MostGain(const Service& freed) const {
    Service all;
    for (const OperationTotals& sums : totals_.operations) {
      all.l2 += sums.l2_service;
      all.hbm += sums.hbm_service;
    }
    return totals_.GmTime() - std::max(all.l2 - freed.l2, all.hbm - freed.hbm);
  }

  void PredictGains() {
    if (candidates_.empty()) return;
    std::vector<Scenario> scenarios;
    for (const Candidate& candidate : candidates_) scenarios.push_back(candidate.scenario);
    const std::vector<Cycles> ends = Replay(recording_, launch_, scenarios);
    for (size_t i = 0; i < candidates_.size(); ++i) {
      Candidate& candidate = candidates_[i];
      candidate.change.gain = std::min(totals_.last_end - ends[i], MostGain(candidate.freed));
    }
  }

  // Work, not time, tells an uneven split from cores that only started late or met a full HBM.
  void AddImbalance(Explanation& explanation) {
    const models::CoreId last = recording_.At(launch_, totals_.last_event).core;
    const CoreTotals& slowest = totals_.cores[last];
    const isa::CoreKind kind = models::KindOf(last);
    const double cores = totals_.cores_used[Index(kind)];
    CoreTotals mean;
    for (const timeline::BlockStart& block : launch_.first_blocks) {
      if (models::KindOf(block.core) != kind) continue;
      mean.end += totals_.cores[block.core].end / cores;
      mean.work += totals_.cores[block.core].work / cores;
    }
    if (slowest.work <= mean.work) return;
    const Cycles gain =
        std::min({slowest.end - mean.end,
                  (slowest.end - slowest.begin) * (1 - mean.work / slowest.work), MostGain({})});
    if (gain < kSmallestGain * launch_.duration) return;
    const std::vector<Line> lines =
        LinesBy([](const Operation& operation, const OperationTotals& sums) {
          return timeline::IsWork(operation.kind) ? sums.critical : 0;
        });
    const SiteId site = lines.empty() ? models::kUnknownSite : lines[0].site;
    explanation.losses.push_back({"imbalance", site, gain});
    explanation.changes.push_back(
        {"imbalance",
         fmt::format("Split the work evenly: {} ends last, with {:.0f}% more than the mean core.",
                     models::CoreName(last), 100 * (slowest.work / mean.work - 1)),
         {site},
         gain});
  }

  const Recording& recording_;
  const Launch& launch_;
  const Totals& totals_;
  LineIds line_ids_;
  std::vector<Candidate> candidates_;
};

}  // namespace

void AddChanges(const Recording& recording, const Launch& launch, const Totals& totals,
                Explanation& explanation) {
  Adviser(recording, launch, totals).Advise(explanation);
}

}  // namespace aicsim::explain
