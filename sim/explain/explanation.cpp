#include "sim/explain/explanation.h"

#include <fmt/core.h>

#include <map>
#include <set>
#include <tuple>

#include "models/diagnosis/source_places.h"
#include "sim/explain/changes.h"
#include "sim/explain/critical_path.h"
#include "sim/explain/idle_time.h"
#include "sim/explain/vector_loops.h"

namespace aicsim::explain {

namespace {

// The cores that each line's cycles are averaged over: all of each kind that ran it.
std::map<SiteId, double> CoresByLine(const Recording& recording, const Totals& totals,
                                     LineIds& line_ids) {
  std::set<std::pair<SiteId, isa::CoreKind>> seen;
  std::map<SiteId, double> cores;
  for (timeline::OperationId id = 0; id < totals.operations.size(); ++id) {
    if (totals.operations[id].events == 0) continue;
    const timeline::Operation& operation = recording.operations()[id];
    const SiteId site = line_ids(operation.site);
    if (seen.emplace(site, operation.core_kind).second)
      cores[site] += totals.cores_used[isa::Index(operation.core_kind)];
  }
  return cores;
}

SiteId FirstCall(const Recording& recording, const Launch& launch) {
  for (models::EventId id = 1; id <= launch.events; ++id) {
    const SiteId site = recording.operations()[recording.At(launch, id).operation].site;
    if (site != models::kUnknownSite) return site;
  }
  return models::kUnknownSite;
}

// Turns the totals by operation into the lists by source line.
void SumByLine(const Recording& recording, const Launch& launch, const Totals& totals,
               Explanation& explanation) {
  LineIds line_ids;
  std::map<std::tuple<std::string, std::string, SiteId>, Cycles> path;
  std::map<std::pair<std::string, SiteId>, Cycles> losses;
  std::map<SiteId, LineTime> lines;
  const std::map<SiteId, double> cores_by_line = CoresByLine(recording, totals, line_ids);
  path[{"launch", "start and finish", models::kUnknownSite}] = totals.critical_launch;
  for (timeline::OperationId id = 0; id < totals.operations.size(); ++id) {
    const OperationTotals& sums = totals.operations[id];
    if (sums.events == 0) continue;
    const timeline::Operation& operation = recording.operations()[id];
    const SiteId site = line_ids(operation.site);
    const double cores = cores_by_line.at(site);
    const bool is_work = timeline::IsWork(operation.kind);
    path[{is_work ? Name(operation.pipe) : "sync", operation.name, site}] += sums.critical;
    path[{Name(isa::Pipe::kScalar), "scalar code", site}] += sums.critical_scalar;

    LineTime& line = lines[site];
    line.site = site;
    line.events += sums.events;
    line.busy += (sums.busy + sums.scalar) / cores;
    line.critical += sums.critical + sums.critical_scalar;
    if (is_work || timeline::IsWait(operation.kind) || timeline::IsBarrier(operation.kind)) {
      line.waiting += sums.stall / cores;
    }
    for (int i = 0; i < models::kPenaltyCount; ++i) {
      if (sums.lost[i] == 0) continue;
      // Loading the kernel's arguments has no line, and holds up its first call.
      const SiteId blamed =
          site != models::kUnknownSite ? site : line_ids(FirstCall(recording, launch));
      losses[{Name(static_cast<models::Penalty>(i)), blamed}] += sums.lost[i] / cores;
      line.lost += sums.lost[i] / cores;
    }
  }

  std::map<std::string, Cycles> units;
  for (const auto& [key, cycles] : path) {
    if (cycles < kNegligible) continue;
    const auto& [unit, what, site] = key;
    explanation.critical_path.push_back({unit, what, site, cycles});
    units[unit] += cycles;
  }
  for (const auto& [unit, cycles] : units) explanation.critical_units.push_back({unit, cycles});
  for (const auto& [key, cycles] : losses) {
    explanation.losses.push_back({key.first, key.second, cycles});
  }
  for (const auto& [site, line] : lines) explanation.lines.push_back(line);
  SortByCycles(explanation.critical_path);
  SortByCycles(explanation.critical_units);
  // Site ids depend on what the process ran before, so they must not break ties.
  std::ranges::sort(explanation.lines, {}, [](const LineTime& line) {
    const std::vector<models::SourceLine>& stack = models::CallStack(line.site);
    const models::SourceLine place = stack.empty() ? models::SourceLine() : stack[0];
    return std::tuple(-line.critical, place.file, place.line, models::ShortPlace(line.site));
  });
}

// Limits that no change to a line lifts.
void AddNotes(const Launch& launch, const Totals& totals, Explanation& explanation) {
  constexpr double kNearlyAll = 0.85;
  const Cycles running = launch.duration - totals.critical_launch;
  const auto note = [&](std::string text) { explanation.notes.push_back(std::move(text)); };
  // The other notes would blame the kernel for what another took from it.
  if (launch.longest_overlap > launch.duration / 4) {
    return note(
        "Another launch shared the cores, L2 and HBM, and waiting for a core counts as launch "
        "time. Run this kernel alone to see its own limits.");
  }
  Cycles fixed = totals.critical_launch;
  for (const OperationTotals& sums : totals.operations)
    fixed += sums.critical_lost[isa::Index(models::Penalty::kTableWalk)];
  if (fixed > launch.duration / 2) {
    return note(
        fmt::format("Starting and finishing blocks, with the table walk for each buffer, "
                    "takes {:.0f}% of the time. Give each launch and each block "
                    "more work, or fuse kernels.",
                    100 * fixed / launch.duration));
  }
  const Cycles with_gm = totals.GmTime();
  for (const auto& [channel, service] : {std::pair{"HBM", &OperationTotals::hbm_service},
                                         std::pair{"The L2", &OperationTotals::l2_service}}) {
    Cycles busy = 0;
    for (const OperationTotals& sums : totals.operations) busy += sums.*service;
    if (busy <= kNearlyAll * with_gm) continue;
    return note(
        fmt::format("{} is busy for {:.0f}% of the time after start-up. Only moving fewer "
                    "bytes would gain much.",
                    channel, 100 * std::min(1.0, busy / with_gm)));
  }
  const auto busiest = std::ranges::max_element(explanation.pipes, {}, &PipeTime::busy);
  if (busiest == explanation.pipes.end()) return;
  const Cycles gain = explanation.changes.empty() ? 0 : explanation.changes[0].gain;
  const bool is_bottleneck = explanation.critical_units[0].name == Name(busiest->pipe);
  if (is_bottleneck && busiest->busy > kNearlyAll * running && gain < (1 - kNearlyAll) * running) {
    note(
        fmt::format("The {} pipe is busy for {:.0f}% of the time that the cores run, so it bounds "
                    "the kernel.",
                    Name(busiest->pipe), 100 * std::min(1.0, busiest->busy / running)));
  }
}

}  // namespace

Explanation Explain(const Recording& recording, const Launch& launch) {
  Totals totals(recording, launch);
  recording.ForEach(launch,
                    [&](models::EventId id, const Record& record) { totals.Add(id, record); });

  Explanation explanation{.cycles = launch.duration,
                          .pipes = SplitPipeTimes(recording, launch, totals)};
  explanation.on_critical_path = WalkCriticalPath(recording, launch, totals);
  SumByLine(recording, launch, totals, explanation);
  explanation.vector_loops = SumVectorLoops(recording, totals);
  AddChanges(recording, launch, totals, explanation);
  AddNotes(launch, totals, explanation);
  SortByCycles(explanation.losses);
  return explanation;
}

}  // namespace aicsim::explain
