// Changes to where data lies and how often it moves.
#include <fmt/core.h>

#include "isa/arithmetic.h"
#include "models/diagnosis/source_places.h"
#include "models/timing/cost_laws.h"
#include "sim/explain/proposals.h"

namespace aicsim::explain {

namespace {

using isa::Index;
using isa::Memory;
using isa::Pipe;
using models::Penalty;

const char* PenaltyAdvice(Penalty penalty, const Operation& operation) {
  constexpr uint64_t kLongRow = 512;
  switch (penalty) {
    case Penalty::kMisalignment:
      if (operation.gm.count == 1)
        return "Start each tile in GM on a 512-byte boundary: make its size, and each core's "
               "share, a multiple of that.";
      return "Start each row in GM on a 512-byte boundary: pad the stride, or move the address.";
    case Penalty::kShortBurst:
      return "Move more contiguous bytes at a time: use longer rows or larger tiles.";
    case Penalty::kLayoutConversion:
      if (operation.gm.length >= kLongRow)
        return "Store the operand in the layout that the cube reads.";
      return "Widen the tile's rows, or store the operand in the layout that the cube reads.";
    case Penalty::kBankConflict:
      if (operation.pipe == Pipe::kMte1)
        return "Put the buffer that is being filled and the one that is being read in different "
               "halves of L1.";
      return "Move the operands into different UB banks: shift where one of them starts, or change "
             "a block stride.";
    case Penalty::kL2Miss:
      return "The same data comes from HBM more than once: reorder (swizzle) the tiles, so that it "
             "is reused while the L2 still holds it.";
    case Penalty::kSameAddress:
      return "Cores touch the same lines at once: let each start at a different offset.";
    default:
      return nullptr;  // No change to one line saves a walk, or gives a core more of the bandwidth.
  }
}

std::string Operands(const Operation& operation) {
  const auto* work = std::get_if<isa::VectorWork>(&operation.work);
  if (work == nullptr) return "";
  std::string text;
  for (const auto& [name, stream] :
       {std::pair{"dst", work->dst}, {"src0", work->src0}, {"src1", work->src1}}) {
    if (stream.blocks != 0) text += fmt::format(", {} at {:#x}", name, stream.address);
  }
  return text;
}

// No placement of a load's buffer avoids this. Only less vector work does.
bool MeetsVectorUnit(Penalty penalty, const Operation& operation) {
  return penalty == Penalty::kBankConflict && operation.pipe == Pipe::kMte2;
}

// Every byte has to come from HBM once.
double AvoidableMisses(const Launch& launch) {
  return launch.missed_bytes > 0 ? 1 - launch.distinct_missed_bytes / launch.missed_bytes : 0;
}

// The share of the vector unit's time that its own bank conflicts take.
double VectorConflicts(const Proposals& proposals) {
  Cycles lost = 0;
  Cycles held = 0;
  for (const Ran& ran : proposals.ran()) {
    if (ran.operation.pipe != Pipe::kVector) continue;
    lost += ran.sums.lost[Index(Penalty::kBankConflict)];
    held += ran.sums.occupancy;
  }
  return held > 0 ? lost / held : 0;
}

// Rows that are ragged or short also fetch lines that they do not need, and crowd the L2 with
// requests. So curing them cures part of the misses and of the crowding as well.
void Cure(const Proposals& proposals, Penalty penalty, const Ran& ran, Candidate& candidate) {
  const OperationTotals& sums = ran.sums;
  const isa::Bursts& rows = ran.operation.gm;
  auto& cured = proposals.EditOf(candidate, ran.id).cured;
  double fewer_lines = 0;
  double fewer_requests = 0;
  if (penalty == Penalty::kL2Miss) {
    fewer_lines = AvoidableMisses(proposals.launch());
  } else if (sums.lost[Index(penalty)] > 0) {
    cured[Index(penalty)] = 1;
    fewer_requests = std::min(1.0, sums.lost[Index(penalty)] / sums.occupancy);
    const auto line = static_cast<uint64_t>(proposals.platform().l2_policy.line_bytes);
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

void ProposeCures(Proposals& proposals) {
  const auto less_vector_work = static_cast<float>(VectorConflicts(proposals));
  for (int i = 0; i < models::kPenaltyCount; ++i) {
    const auto penalty = static_cast<Penalty>(i);
    const double share = penalty == Penalty::kL2Miss ? AvoidableMisses(proposals.launch()) : 1;
    const std::vector<Line> lines = proposals.LinesBy([&](const Ran& ran) {
      return MeetsVectorUnit(penalty, ran.operation) ? 0 : share * ran.sums.critical_lost[i];
    });
    if (lines.empty()) continue;
    const Operation& worst = *lines[0].operation;
    const char* advice = PenaltyAdvice(penalty, worst);
    if (advice == nullptr) continue;
    Candidate& candidate = proposals.Propose(
        Name(penalty),
        fmt::format("{} Now: {}, {}{}.", advice, worst.name, worst.Detail(), Operands(worst)),
        lines);
    for (const Ran& ran : proposals.ran()) {
      if (MeetsVectorUnit(penalty, ran.operation)) {
        proposals.EditOf(candidate, ran.id).cured[i] = less_vector_work;
      } else {
        Cure(proposals, penalty, ran, candidate);
      }
    }
  }
}

// Lines that are read once push written ones out of the L2, and those go to HBM during the launch.
void ProposeBypass(Proposals& proposals) {
  constexpr double kMostlyMisses = 0.9;
  const models::Platform& platform = proposals.platform();
  if (AvoidableMisses(proposals.launch()) > 1 - kMostlyMisses) return;
  const auto streams = [&](const Ran& ran) {
    const auto lines = static_cast<double>(ran.sums.l2_hits + ran.sums.l2_misses);
    return ran.loads_gm() && !ran.operation.bypasses_l2 &&
           static_cast<double>(ran.sums.l2_misses) > kMostlyMisses * lines;
  };
  double kept = 0;  // Bytes that would still pass through the L2, as is the next.
  double written = 0;
  double pushing = 0;
  for (const Ran& ran : proposals.ran()) {
    if (ran.operation.bypasses_l2) continue;
    const auto bytes = static_cast<double>(ran.sums.l2_misses * platform.l2_policy.line_bytes);
    (streams(ran) ? pushing : kept) += bytes;
    if (ran.stores_gm()) written += bytes;
  }
  const double room = platform.l2_policy.dirty_share * static_cast<double>(platform.l2_bytes);
  const auto written_back = [&](double passing) {
    return passing > room ? written * (1 - room / passing) : 0;
  };
  const Cycles freed = (written_back(kept + pushing) - written_back(kept)) /
                       platform.BytesPerCycle(platform.hbm.write_gb_per_s);
  if (freed <= 0) return;
  const std::vector<Line> lines =
      proposals.LinesBy([&](const Ran& ran) { return streams(ran) ? ran.sums.hbm_service : 0; });
  if (lines.empty()) return;
  Candidate& candidate = proposals.Propose(
      "l2_bypass",
      "These bytes are read only once, and push results out of the L2. Let them pass it by, with "
      "SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE) on their tensors.",
      lines);
  candidate.freed.hbm = freed;
  candidate.most_gain = freed;
  for (const Ran& ran : proposals.ran())
    proposals.EditOf(candidate, ran.id).cured[Index(Penalty::kSharedBandwidth)] = 1;
}

void Drop(const Proposals& proposals, OperationId id, double share, Candidate& candidate) {
  Edit& edit = proposals.EditOf(candidate, id);
  edit.occupancy = edit.latency = static_cast<float>(1 - share);
  candidate.freed.l2 += share * proposals.totals().operations[id].l2_service;
}

void ProposeReuse(Proposals& proposals) {
  const auto repeats = [&](const Ran& ran) {
    return ran.Mean(static_cast<double>(proposals.ReloadsOf(ran).repeated));
  };
  std::vector<Line> lines =
      proposals.LinesBy([&](const Ran& ran) { return repeats(ran) * ran.critical(); });
  for (const Line& line : lines) {
    const auto on_line = [&](const Ran& ran) {
      return ran.loads_gm() && proposals.LineOf(ran) == line.site;
    };
    double bytes = 0;
    double loaded = 0;
    for (const Ran& ran : proposals.ran()) {
      if (!on_line(ran)) continue;
      const double all = ran.per_core * static_cast<double>(ran.transfer()->target_bytes);
      loaded += all;
      bytes += (1 - repeats(ran)) * all;
    }
    // What stays may take the free space, or half of the memory if the other tiles shrink.
    const Memory memory = std::get<isa::TransferWork>(line.operation->work).to;
    const auto size = static_cast<double>(proposals.platform().memory_bytes[Index(memory)]);
    if (bytes > size * std::max(0.5, 1 - proposals.Fill(memory))) continue;
    Candidate& candidate = proposals.Propose(
        "reuse",
        fmt::format("Each core loads the same {:.0f} B from GM {:.1f} times. Load them once, and "
                    "keep them in {}.",
                    bytes, loaded / bytes, ManualName(memory)),
        {line});
    for (const Ran& ran : proposals.ran()) {
      if (on_line(ran)) Drop(proposals, ran.id, repeats(ran), candidate);
    }
    return;
  }
}

void ProposeStayingOnChip(Proposals& proposals) {
  // A load of part of a store is seen only if it starts with it, as one vector core's half does.
  constexpr double kEnoughSeen = 0.4;
  const auto way_on_chip = [&](const Ran& load) -> std::optional<isa::TransferWork> {
    const timeline::Reloads reloads = proposals.ReloadsOf(load);
    if (load.Mean(static_cast<double>(reloads.read_back)) < kEnoughSeen) return {};
    auto work = std::get<isa::TransferWork>(proposals.recording().operations()[reloads.store].work);
    work.to = load.transfer()->to;
    const bool crosses = isa::Owner(work.from) != isa::Owner(work.to);
    if (crosses && !isa::CapabilitiesOf(proposals.platform().arch()).paths.cube_vector) return {};
    // It must fit until it is needed.
    const auto size = static_cast<double>(proposals.platform().memory_bytes[Index(work.to)]);
    if (static_cast<double>(reloads.held_bytes) > size) return {};
    return work;
  };
  const std::vector<Line> lines = proposals.LinesBy([&](const Ran& ran) {
    if (!way_on_chip(ran)) return 0.0;
    return ran.critical() + proposals.totals().operations[proposals.ReloadsOf(ran).store].critical;
  });
  if (lines.empty()) return;
  Candidate& candidate = proposals.Propose("round_trip", "", lines);
  for (const Ran& ran : proposals.ran()) {
    const std::optional<isa::TransferWork> work = way_on_chip(ran);
    if (!work) continue;
    const OperationId store = proposals.ReloadsOf(ran).store;
    const OperationTotals& stored = proposals.totals().operations[store];
    Drop(proposals, ran.id, 1, candidate);
    const bool stays = work->from == work->to;
    if (proposals.EditOf(candidate, store).occupancy == 1) Drop(proposals, store, 1, candidate);
    if (!stays) {
      proposals.EditOf(candidate, store).occupancy = static_cast<float>(
          std::min(1.0, models::TransferCost(proposals.platform(), *work).occupancy *
                            static_cast<double>(stored.events) / stored.occupancy));
    }
    if (&ran.operation != lines[0].operation) continue;
    candidate.change.advice =
        fmt::format("This loads from GM what {} stored there. If nothing else needs it, {}.",
                    models::ShortPlace(proposals.recording().operations()[store].site),
                    stays ? fmt::format("keep it in {}", ManualName(work->to))
                          : fmt::format("move it straight from {} to {}", ManualName(work->from),
                                        ManualName(work->to)));
  }
}

}  // namespace

void ProposeForMemory(Proposals& proposals) {
  ProposeCures(proposals);
  ProposeBypass(proposals);
  ProposeReuse(proposals);
  ProposeStayingOnChip(proposals);
}

}  // namespace aicsim::explain
