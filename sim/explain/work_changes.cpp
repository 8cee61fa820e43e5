// Changes that leave the scalar and vector units less to do, and spread fixed costs more thinly.
#include <fmt/core.h>

#include <cmath>
#include <set>

#include "models/timing/gm_transfer.h"
#include "models/timing/vf/function_time.h"
#include "sim/explain/proposals.h"
#include "sim/explain/vector_loops.h"

namespace aicsim::explain {

namespace {

using isa::Index;
using isa::Pipe;
using isa::VectorOp;
using models::vf::Bound;
using models::vf::LoopTime;

constexpr const char* kFusion = "vector_fusion";

bool IsScalarAccess(const Ran& ran) {
  return ran.operation.pipe == Pipe::kScalar && timeline::IsWork(ran.operation.kind);
}

bool IsCacheFill(const Ran& ran) { return ran.operation.kind == models::EventKind::kCacheFill; }

// Proposes to take `saved(ran)` cycles off each event's occupancy. Null if that is too little.
Candidate* ProposeShortening(Proposals& proposals, const char* kind, std::string advice,
                             const Proposals::Weight& saved) {
  const auto share = [&](const Ran& ran) {
    const Cycles cycles = saved(ran);
    return cycles > 0 ? std::min(1.0, cycles / ran.Mean(ran.sums.occupancy)) : 0;
  };
  const std::vector<Line> lines =
      proposals.LinesBy([&](const Ran& ran) { return share(ran) * ran.critical(); });
  if (lines.empty()) return nullptr;
  Candidate& candidate = proposals.Propose(kind, std::move(advice), lines);
  for (const Ran& ran : proposals.ran())
    proposals.EditOf(candidate, ran.id).occupancy = static_cast<float>(1 - share(ran));
  return &candidate;
}

const Candidate* ProposeVectorising(Proposals& proposals) {
  constexpr double kFewestElements = 16;  // For each tile.
  const auto is_frequent = [&](const Ran& ran) {
    return IsScalarAccess(ran) && ran.operation.core_kind == isa::CoreKind::kVector &&
           ran.per_core >= kFewestElements * proposals.Tiles(ran.operation.core_kind);
  };
  // A copy of whole cache lines, as of large tiling data, is no loop over elements.
  std::set<SiteId> loops;
  for (const Ran& ran : proposals.ran()) {
    if (is_frequent(ran) && ran.operation.gm.bytes() <= sizeof(uint64_t))
      loops.insert(ran.operation.site);
  }
  const auto in_loop = [&](const Ran& ran) {
    return is_frequent(ran) && loops.contains(ran.operation.site);
  };
  const std::vector<Line> lines =
      proposals.LinesBy([&](const Ran& ran) { return in_loop(ran) ? ran.critical() : 0; });
  if (lines.empty()) return nullptr;
  Candidate& candidate = proposals.Propose(
      "scalar_loop",
      "The scalar unit goes through data element by element. Work on whole tiles with vector "
      "calls, and with Gather, Select or DataCopyPad where the pattern is irregular.",
      lines);
  // A vector call is taken to handle this many elements in the time of one.
  for (const Ran& ran : proposals.ran()) {
    if (!in_loop(ran)) continue;
    Edit& edit = proposals.EditOf(candidate, ran.id);
    edit.occupancy = edit.scalar = 1 / kFewestElements / 4;
  }
  return &candidate;
}

void ProposeFewerScalarMisses(Proposals& proposals, const Candidate* vectorising) {
  const auto misses = [](const Ran& ran) { return IsCacheFill(ran) && ran.per_core >= 2; };
  const std::vector<Line> lines =
      proposals.LinesBy([&](const Ran& ran) { return misses(ran) ? ran.critical() : 0; });
  if (lines.empty()) return;
  Candidate& candidate = proposals.Propose(
      "scalar_miss",
      fmt::format("The scalar unit waits here for {:.0f} cache lines from GM, one after another; "
                  "this is the gain from half as many. Shrink what it reads, such as the tiling "
                  "data, or bring it into UB with one DataCopy.",
                  proposals.RanOf(*lines[0].operation).per_core),
      lines);
  if (vectorising != nullptr) candidate.parts = {vectorising};
  for (const Ran& ran : proposals.ran()) {
    if (!misses(ran)) continue;
    proposals.EditOf(candidate, ran.id).occupancy = 0.5;
    candidate.earlier_start += ran.critical() / 2;
  }
}

void ProposeLessScalarWork(Proposals& proposals) {
  const Candidate* vectorising = ProposeVectorising(proposals);
  ProposeFewerScalarMisses(proposals, vectorising);
  const std::vector<Line> lines = proposals.LinesBy([](const Ran& ran) {
    return IsScalarAccess(ran) && !IsCacheFill(ran) ? ran.critical() : ran.sums.critical_scalar;
  });
  Cycles scalar = 0;
  for (const Line& line : lines) scalar += line.cycles;
  if (scalar < (proposals.launch().duration - proposals.totals().critical_launch) / 4) return;
  Candidate& candidate = proposals.Propose(
      "scalar_work",
      "The pipes wait for the scalar unit; this is the gain from halving its work. Hoist index "
      "arithmetic out of loops, make sizes constant, and issue fewer, larger calls.",
      lines);
  if (vectorising != nullptr) candidate.parts = {vectorising};
  for (const Ran& ran : proposals.ran()) {
    if (ran.operation.site == models::kUnknownSite) continue;
    Edit& edit = proposals.EditOf(candidate, ran.id);
    edit.scalar = 0.5;
    if (IsScalarAccess(ran) && !IsCacheFill(ran)) edit.occupancy = 0.5;
  }
}

Cycles StartAndDrain(const Operation& function) {
  Cycles cycles = 0;
  for (const LoopTime& loop : function.function->loops) {
    if (loop.bound == Bound::kStartUp) cycles += loop.cycles - loop.least_cycles;
  }
  return cycles;
}

// What an instruction holds its pipe for, whatever its size.
Cycles FixedOccupancy(const models::Platform& platform, const Ran& ran) {
  if (ran.operation.function != nullptr) return StartAndDrain(ran.operation);
  if (ran.loads_gm() || ran.stores_gm()) {
    const models::GmPath& path = models::PathOf(platform.gm, *ran.transfer());
    return path.least_cycles - static_cast<double>(ran.operation.gm.bytes()) / path.bytes_per_cycle;
  }
  const auto* vector = std::get_if<isa::VectorWork>(&ran.operation.work);
  if (vector == nullptr || vector->fused) return 0;
  if (isa::CapabilitiesOf(platform.arch()).vector.orders_itself)
    return platform.vector.ops[Index(vector->op)].latency_cycles;
  return platform.vector.least_cycles - vector->repeats;
}

// Tiles that are N times as large pay each latency and each issue once in N times.
void ProposeLargerTiles(Proposals& proposals, isa::CoreKind kind, isa::Memory memory) {
  constexpr double kLeastGrowth = 1.5;
  constexpr double kMostGrowth = 4;
  const double tiles = proposals.Tiles(kind);
  const double fill = proposals.Fill(memory);
  if (fill == 0) return;
  const double growth =
      std::floor(2 * std::min({1 / fill, tiles / proposals.Rounds(), kMostGrowth})) / 2;
  if (growth < kLeastGrowth) return;
  // What runs once does not recur, and what runs many times for each tile keeps its size.
  const auto grows = [&](const Ran& ran) {
    return ran.operation.core_kind == kind && !IsScalarAccess(ran) && ran.per_core > 1 &&
           ran.per_core <= kLeastGrowth * tiles;
  };
  const std::vector<Line> lines = proposals.LinesBy([&](const Ran& ran) {
    return grows(ran) && (ran.loads_gm() || ran.stores_gm())
               ? ran.per_core * ran.Mean(ran.sums.busy)
               : 0;
  });
  if (lines.empty()) return;
  Candidate& candidate = proposals.Propose(
      kLargerTiles,
      fmt::format("Each tile pays the same latencies and issue costs, and only {:.0f}% of {} is in "
                  "use. Make the tiles {:g} times as large, or move and compute that many at "
                  "once.{} Now: {}, {}.",
                  100 * fill, ManualName(memory), growth, proposals.UnusedRoom(memory, growth),
                  lines[0].operation->name, lines[0].operation->Detail()),
      lines);
  // Longer stretches of scalar code are taken for loops over the tile.
  constexpr Cycles kLongestIssue = 100;
  const auto left = [&](Cycles fixed, Cycles all) {
    return static_cast<float>(all > 0 ? 1 - std::clamp(fixed / all, 0.0, 1.0) * (1 - 1 / growth)
                                      : 1);
  };
  std::array<Cycles, isa::kPipeCount> per_tile{};
  for (const Ran& ran : proposals.ran()) {
    if (!grows(ran)) continue;
    Edit& edit = proposals.EditOf(candidate, ran.id);
    edit.latency = static_cast<float>(1 / growth);
    edit.scalar = left(kLongestIssue, ran.Mean(ran.sums.scalar));
    const Cycles all =
        ran.Mean(ran.sums.occupancy - ran.sums.lost[Index(models::Penalty::kTableWalk)]);
    edit.occupancy = left(FixedOccupancy(proposals.platform(), ran), all);
    per_tile[Index(ran.operation.pipe)] += edit.occupancy * all * ran.per_core / tiles;
  }
  // The first and the last tile overlap with nothing, and they grow too.
  Cycles all_pipes = 0;
  for (const Cycles cycles : per_tile) all_pipes += cycles;
  const Cycles period = proposals.totals().GmTime() / tiles;
  const Cycles overlapped =
      std::min(all_pipes - std::ranges::max(per_tile), std::max(0.0, all_pipes - period / growth));
  candidate.price = (growth - 1) * overlapped;
}

// The share of its calls that could join the one before.
double InARow(const Ran& ran) { return ran.Mean(static_cast<double>(ran.sums.in_a_row)); }

// A call on memory starts and drains alone, and its loads and stores leave one port idle.
void ProposeVectorFunction(Proposals& proposals) {
  const models::Platform& platform = proposals.platform();
  const auto on_memory = [](const Ran& ran) {
    const auto* work = std::get_if<isa::VectorWork>(&ran.operation.work);
    return work != nullptr && !work->fused && work->op < VectorOp::kTranspose;
  };
  const auto ports = static_cast<double>(platform.vf.ports);
  ProposeShortening(
      proposals, kFusion,
      "Each of these calls goes through UB, and starts and drains alone. Write them as one vector "
      "function, which keeps the values in registers.",
      [&](const Ran& ran) {
        if (!on_memory(ran)) return 0.0;
        const auto& work = std::get<isa::VectorWork>(ran.operation.work);
        const models::VectorOpTiming& op = platform.vector.ops[Index(work.op)];
        const Cycles repeat = Bits(work.type) <= 16 ? op.narrow_cycles : op.wide_cycles;
        const Cycles all = ran.Mean(ran.sums.occupancy);
        const Cycles in_registers = work.repeats * (repeat > 1 ? repeat : repeat / ports);
        return (all - in_registers) * InARow(ran);
      });
}

// The one call that does the work of two, if there is one.
const char* FusedCall(VectorOp first, VectorOp second) {
  using enum VectorOp;
  if (first == kMuls && second == kAdd) return "Axpy";
  if (first == kMul && second == kAdd) return "MulAddDst or FusedMulAdd";
  if (first == kAdd && second == kRelu) return "AddRelu";
  if (first == kSub && second == kRelu) return "SubRelu";
  if (first == kFusedMulAdd && second == kRelu) return "FusedMulAddRelu";
  if (first == kMuls && second == kMuls) return "Muls";
  return first == kAdds && second == kAdds ? "Adds" : nullptr;
}

void ProposeFusedCalls(Proposals& proposals) {
  const auto fused_call = [&](const Ran& ran) -> const char* {
    if (!ran.sums.previous_in_pipe) return nullptr;
    const Operation& before = proposals.recording().operations()[*ran.sums.previous_in_pipe];
    const auto* first = std::get_if<isa::VectorWork>(&before.work);
    const auto* second = std::get_if<isa::VectorWork>(&ran.operation.work);
    if (first == nullptr || second == nullptr || first->elements != second->elements)
      return nullptr;
    const auto is_result = [&](const isa::VectorStream& source) {
      return source.blocks != 0 && source.address == first->dst.address;
    };
    return is_result(second->src0) || is_result(second->src1) ? FusedCall(first->op, second->op)
                                                              : nullptr;
  };
  Candidate* candidate = ProposeShortening(proposals, kFusion, "", [&](const Ran& ran) {
    return fused_call(ran) != nullptr ? ran.Mean(ran.sums.occupancy) : 0;
  });
  if (candidate == nullptr) return;
  for (const Ran& ran : proposals.ran()) {
    if (fused_call(ran) == nullptr) continue;
    Edit& edit = proposals.EditOf(*candidate, ran.id);
    edit.latency = edit.scalar = 0;
    edit.dropped = true;
    if (proposals.LineOf(ran) != candidate->change.sites[0]) continue;
    candidate->change.advice = fmt::format(
        "This {} passes again over the result of the call before it. If nothing else needs that "
        "result, one {} does both.",
        ran.operation.name, fused_call(ran));
  }
}

void ProposeForLoops(Proposals& proposals, Bound bound) {
  // A full port gains only from less work, and how much less only the author knows.
  constexpr double kLessWork = 0.25;
  constexpr double kReach = 0.8;  // Reordering seldom fills the ports entirely.
  const bool fills_port = bound >= Bound::kIssueWidth && bound <= Bound::kStorePort;
  const auto saved_in = [&](const LoopTime& loop) {
    // In one longer function, short loops no longer wait for their own first and last results.
    constexpr uint64_t kShortLoop = 8;
    if (bound == Bound::kStartUp) {
      if (loop.turns > kShortLoop) return 0.0;
      return loop.cycles - loop.least_cycles;
    }
    if (loop.bound != bound) return 0.0;
    return fills_port ? kLessWork * loop.cycles : kReach * (loop.cycles - loop.least_cycles);
  };
  const LoopTime* worst = nullptr;
  Cycles most = 0;
  Candidate* candidate = ProposeShortening(proposals, Name(bound), "", [&](const Ran& ran) {
    Cycles saved = 0;
    if (ran.operation.function == nullptr) return saved;
    for (const LoopTime& loop : ran.operation.function->loops) {
      saved += saved_in(loop);
      const Cycles weight = saved_in(loop) * ran.per_core;
      if (weight <= most || loop.bound != bound) continue;
      most = weight;
      worst = &loop;
    }
    return bound == Bound::kStartUp ? saved * InARow(ran) : saved;
  });
  if (candidate == nullptr) return;
  for (const Ran& ran : proposals.ran()) {
    if (bound == Bound::kStartUp && ran.operation.function != nullptr)
      proposals.EditOf(*candidate, ran.id).scalar = static_cast<float>(1 - InARow(ran));
  }
  Change& change = candidate->change;
  change.advice = LoopAdvice(worst != nullptr ? *worst : LoopTime());
  if (fills_port) change.advice += " This is the gain from a quarter less.";
  if (bound != Bound::kStartUp && worst->site != models::kUnknownSite)
    change.sites.insert(change.sites.begin(), worst->site);
}

}  // namespace

void ProposeLessWork(Proposals& proposals) {
  ProposeLessScalarWork(proposals);
  ProposeLargerTiles(proposals, isa::CoreKind::kVector, isa::Memory::kUb);
  ProposeLargerTiles(proposals, isa::CoreKind::kCube, isa::Memory::kL1);
  if (!isa::CapabilitiesOf(proposals.platform().arch()).vector.orders_itself)
    return ProposeFusedCalls(proposals);
  ProposeVectorFunction(proposals);
  for (int i = 0; i < models::vf::kBoundCount; ++i) {
    // Bank conflicts are a penalty, which has its own cure.
    if (static_cast<Bound>(i) != Bound::kBankConflict)
      ProposeForLoops(proposals, static_cast<Bound>(i));
  }
}

}  // namespace aicsim::explain
