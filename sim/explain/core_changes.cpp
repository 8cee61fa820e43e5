// Changes to how the work is shared among cores. Replay cannot move work, so these reckon with the
// part of the critical path that would shrink.
#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "models/timing/cost_laws.h"
#include "sim/explain/proposals.h"

namespace aicsim::explain {

namespace {

using isa::CoreKind;
using isa::Index;

constexpr const char* kImbalance = "imbalance";

// A core with fewer or smaller tiles still pays each call's latency and scalar code once in each
// round.
Cycles Divisible(const Proposals& proposals, const Ran& ran) {
  const OperationTotals& sums = ran.sums;
  if (!timeline::IsWork(ran.operation.kind) && ran.per_core <= proposals.Rounds() &&
      proposals.Rounds() > 1) {
    return 0;
  }
  const bool on_scalar = ran.operation.pipe == isa::Pipe::kScalar;
  const Cycles once = ran.Mean(sums.scalar + sums.busy - (on_scalar ? 0 : sums.occupancy));
  return std::max(0.0, ran.critical() - once * std::clamp(ran.per_core, 1.0, proposals.Rounds()));
}

Cycles AllDivisible(const Proposals& proposals) {
  Cycles sum = 0;
  for (const Ran& ran : proposals.ran()) sum += Divisible(proposals, ran);
  return sum;
}

// What the critical path loses if one tile is cut into `parts`. A product's tile is cut both ways,
// so its operands shrink only with its side.
Cycles GainOfCutting(const Proposals& proposals, double parts) {
  const bool multiplies = std::ranges::any_of(
      proposals.ran(), [](const Ran& ran) { return ran.operation.pipe == isa::Pipe::kCube; });
  Cycles gain = 0;
  for (const Ran& ran : proposals.ran()) {
    const bool is_operand = multiplies && ran.operation.core_kind == CoreKind::kCube &&
                            isa::IsAnyOf(ran.operation.pipe, isa::Pipe::kMte2, isa::Pipe::kMte1);
    if (!is_operand) {
      gain += Divisible(proposals, ran) * (1 - 1 / parts);
      continue;
    }
    // More cores now meet on each line of the operands, which takes back about half.
    constexpr double kKept = 0.5;
    // The loop along K keeps its length, and so its latencies.
    const Cycles moving = ran.Mean(ran.sums.occupancy) * ran.sums.critical_events;
    gain += kKept * std::min(Divisible(proposals, ran), moving) * (1 - 1 / std::sqrt(parts));
  }
  return gain;
}

// Cores start one after another, and their table walks queue.
Cycles Lateness(const models::Platform& platform, double added_cores) {
  return added_cores * platform.FromNanoseconds(platform.launch.core_ns + platform.tlb.walker_ns);
}

// The tiles of results that each core of a kind stored, by the call that stores the most bytes.
std::vector<uint32_t> TilesByCore(const Proposals& proposals, CoreKind kind) {
  std::map<SiteId, uint64_t> bytes;
  for (const Ran& ran : proposals.ran()) {
    if (ran.stores_gm() && ran.operation.core_kind == kind)
      bytes[ran.operation.site] += ran.sums.events * ran.operation.gm.bytes();
  }
  std::vector<uint32_t> tiles;
  if (bytes.empty()) return tiles;
  const SiteId site =
      std::ranges::max_element(bytes, {}, [](const auto& call) { return call.second; })->first;
  for (const timeline::BlockStart& block : proposals.launch().first_blocks) {
    if (models::KindOf(block.core) != kind) continue;
    uint32_t& count = tiles.emplace_back();
    for (const auto& [id, stores] : proposals.totals().cores[block.core].stores)
      count += proposals.recording().operations()[id].site == site ? stores : 0;
  }
  return tiles;
}

void ProposeMoreCores(Proposals& proposals, CoreKind kind, const std::vector<Line>& lines) {
  const models::Platform& platform = proposals.platform();
  const std::array<int, 2>& used = proposals.totals().cores_used;
  double most_growth = HUGE_VAL;
  for (const CoreKind each : {CoreKind::kCube, CoreKind::kVector}) {
    if (used[Index(each)] > 0) {
      most_growth =
          std::min(most_growth, static_cast<double>(platform.cores(each)) / used[Index(each)]);
    }
  }
  const std::vector<uint32_t> tiles = TilesByCore(proposals, kind);
  const double most_tiles =
      tiles.empty() ? 0 : std::ceil(std::ranges::max(tiles) / proposals.Rounds());
  const double all_tiles = std::reduce(tiles.begin(), tiles.end()) / proposals.Rounds();
  const bool has_one_tile = most_tiles == 1;
  const Cycles divisible = AllDivisible(proposals);

  // The best number may not be the largest.
  const int now = used[Index(kind)];
  int best = now;
  Cycles best_gain = 0;
  const Cycles most_gain = proposals.MostGain({});
  for (int cores = now + 1; cores <= now * most_growth + kNegligible; ++cores) {
    const double growth = static_cast<double>(cores) / now;
    const Cycles starting = Lateness(platform, (growth - 1) * (used[0] + used[1]));
    const double left = tiles.empty() ? 1 / growth : std::ceil(all_tiles / cores) / most_tiles;
    const Cycles shared = has_one_tile ? GainOfCutting(proposals, growth) : divisible * (1 - left);
    const Cycles gain = std::min(shared - starting, most_gain);
    if (gain <= best_gain) continue;
    best = cores;
    best_gain = gain;
  }
  if (best == now) return;
  proposals
      .Propose(
          "more_cores",
          fmt::format(
              "Only {} of the {} {} cores ran. If the work can be split, share it among {}{}{}.",
              now, platform.cores(kind), Name(kind), best,
              best < platform.cores(kind) ? " or more" : "",
              has_one_tile ? ", in smaller tiles, as each core has only one at a time" : ""),
          lines)
      .change.gain = best_gain;
}

bool DiffersByOne(const std::vector<uint32_t>& tiles) {
  return !tiles.empty() && std::ranges::max(tiles) - std::ranges::min(tiles) == 1;
}

// Work, not time, tells an uneven split from cores that only started late or met a full HBM.
void ProposeEvenShares(Proposals& proposals, models::CoreId last, const std::vector<Line>& lines) {
  const Totals& totals = proposals.totals();
  const CoreTotals& slowest = totals.cores[last];
  const CoreKind kind = models::KindOf(last);
  const double cores = totals.cores_used[Index(kind)];
  CoreTotals mean;
  uint32_t blocks = 0;
  for (const timeline::BlockStart& block : proposals.launch().first_blocks) {
    if (models::KindOf(block.core) != kind) continue;
    blocks += block.blocks;
    mean.end += totals.cores[block.core].end / cores;
    mean.work += totals.cores[block.core].work / cores;
  }
  if (slowest.work <= mean.work) return;
  Cycles gain = std::min(slowest.end - mean.end,
                         (slowest.end - slowest.begin) * (1 - mean.work / slowest.work));
  gain = std::min(gain, AllDivisible(proposals));

  // Whole tiles cannot be shared more evenly than to within one.
  // In a MIX kernel the vector cores finish the cube's tiles, in pieces.
  std::vector<uint32_t> tiles = TilesByCore(proposals, CoreKind::kCube);
  if (kind == CoreKind::kVector && !DiffersByOne(tiles)) {
    if (auto own = TilesByCore(proposals, kind); !own.empty()) tiles = std::move(own);
  }
  const uint32_t most = tiles.empty() ? 0 : std::ranges::max(tiles);
  Candidate* candidate = nullptr;
  if (blocks % static_cast<uint32_t>(cores) != 0 && !DiffersByOne(tiles)) {
    candidate =
        &proposals.Propose(kImbalance,
                           "There are more blocks than cores, and some cores run one more than the "
                           "others. Launch one block for each core, with equal shares.",
                           lines);
  } else if (DiffersByOne(tiles)) {
    const auto busy = std::ranges::count(tiles, most);
    const double parts = static_cast<double>(tiles.size()) / static_cast<double>(busy);
    const double idle = most == 1 ? static_cast<double>(std::ssize(tiles) - busy) : 0;
    gain = std::min(gain,
                    GainOfCutting(proposals, parts) / most - Lateness(proposals.platform(), idle));
    candidate = &proposals.Propose("smaller_tiles",
                                   fmt::format("{} has only {} tile{} for {} cores. Make the tiles "
                                               "smaller, so that every core has a share.",
                                               most == 1 ? "The launch" : "The last round", busy,
                                               busy == 1 ? "" : "s", tiles.size()),
                                   lines);
    candidate->opposite = kLargerTiles;
  } else {
    candidate = &proposals.Propose(
        kImbalance,
        fmt::format("Split the work evenly: {} ends last, with {:.0f}% more than the mean core.",
                    models::CoreName(last), 100 * (slowest.work / mean.work - 1)),
        lines);
  }
  candidate->change.gain = gain;
  candidate->loss = kImbalance;
}

}  // namespace

void ProposeForCores(Proposals& proposals) {
  std::vector<Line> lines = proposals.LinesBy([](const Ran& ran) {
    // The split is the host's, so any line would do: this is where the time goes.
    return timeline::IsWork(ran.operation.kind) &&
                   ran.operation.kind != models::EventKind::kCacheFill
               ? ran.sums.critical
               : 0;
  });
  if (lines.empty()) return;
  lines.resize(1);
  const models::CoreId last =
      proposals.recording().At(proposals.launch(), proposals.totals().last_event).core;
  // The cores that look free may have been another launch's.
  if (proposals.launch().longest_overlap == 0)
    ProposeMoreCores(proposals, lines[0].operation->core_kind, lines);
  ProposeEvenShares(proposals, last, lines);
}

}  // namespace aicsim::explain
