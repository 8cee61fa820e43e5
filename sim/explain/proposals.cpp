#include "sim/explain/proposals.h"

#include <fmt/core.h>

#include <bit>

namespace aicsim::explain {

namespace {

constexpr double kSmallestLine = 0.05;  // Of the costliest line of a change.

}  // namespace

Proposals::Proposals(const Recording& recording, const Launch& launch, const Totals& totals)
    : recording_(recording), launch_(launch), totals_(totals) {
  for (OperationId id = 0; id < totals.operations.size(); ++id) {
    const OperationTotals& sums = totals.operations[id];
    if (sums.events == 0) continue;
    const Operation& operation = recording.operations()[id];
    const double cores = totals.cores_used[isa::Index(operation.core_kind)];
    ran_.push_back({id, operation, sums, static_cast<double>(sums.events) / cores});
    if (operation.kind == models::EventKind::kCrossCoreSet && operation.flag.mode == 0)
      rounds_ = std::max(rounds_, ran_.back().per_core);
    service_.l2 += sums.l2_service;
    service_.hbm += sums.hbm_service;
  }
  CountTiles();
}

void Proposals::CountTiles() {
  struct Traffic {
    double bytes = 0;
    double transfers = 0;
  };
  std::map<std::pair<isa::CoreKind, SiteId>, Traffic> by_call;
  std::array<double, 2> most_bytes{};
  for (const Ran& ran : ran_) {
    if (!ran.loads_gm() && !ran.stores_gm()) continue;
    const int kind = isa::Index(ran.operation.core_kind);
    Traffic& traffic = by_call[{ran.operation.core_kind, ran.operation.site}];
    traffic.bytes += ran.per_core * static_cast<double>(ran.operation.gm.bytes());
    traffic.transfers += ran.per_core;
    if (traffic.bytes <= most_bytes[kind]) continue;
    most_bytes[kind] = traffic.bytes;
    tiles_[kind] = std::max(1.0, traffic.transfers);
  }
}

std::vector<Line> Proposals::LinesBy(const Weight& weight) {
  std::map<SiteId, Line> by_site;
  std::map<SiteId, Cycles> heaviest;
  Cycles sum = 0;
  for (const Ran& ran : ran_) {
    const Cycles cycles = weight(ran);
    if (cycles < kNegligible || ran.operation.site == models::kUnknownSite) continue;
    const SiteId site = LineOf(ran);
    Line& line = by_site[site];
    line.site = site;
    line.cycles += cycles;
    if (cycles > heaviest[site]) {
      heaviest[site] = cycles;
      line.operation = &ran.operation;
    }
    sum += cycles;
  }
  std::vector<Line> lines;
  if (sum < kSmallestGain * launch_.duration || by_site.empty()) return lines;
  for (const auto& [site, line] : by_site) lines.push_back(line);
  SortByCycles(lines);
  std::erase_if(lines, [most = lines[0].cycles](const Line& line) {
    return line.cycles < kSmallestLine * most;
  });
  return lines;
}

std::vector<Line> Proposals::StallingLines(const Filter& filter) {
  return LinesBy([&](const Ran& ran) {
    return ran.sums.holds_up_work && filter(ran) ? ran.sums.critical_stall + ran.sums.critical : 0;
  });
}

Candidate& Proposals::Propose(const char* kind, std::string advice,
                              const std::vector<Line>& lines) {
  Candidate& candidate = candidates_.emplace_back();
  candidate.change = {kind, std::move(advice)};
  for (const Line& line : lines) candidate.change.sites.push_back(line.site);
  return candidate;
}

Edit& Proposals::EditOf(Candidate& candidate, OperationId id) const {
  candidate.scenario.resize(totals_.operations.size());
  return candidate.scenario[id];
}

void Proposals::Mark(Candidate& candidate, bool Edit::* mark, const Filter& filter) const {
  for (const Ran& ran : ran_) {
    if (filter(ran)) EditOf(candidate, ran.id).*mark = true;
  }
}

Cycles Proposals::MostGain(const Service& freed) const {
  return totals_.GmTime() - std::max(service_.l2 - freed.l2, service_.hbm - freed.hbm);
}

double Proposals::Fill(isa::Memory memory) const {
  return std::popcount(launch_.touched[isa::Index(memory)]) / double{Launch::kTouchedParts};
}

std::string Proposals::UnusedRoom(isa::Memory memory, double growth) const {
  uint64_t sum = 0;
  uint64_t end = 0;  // Buffers of different phases may lie on top of each other.
  for (const models::Buffer& buffer : launch_.buffers) {
    if (buffer.memory != memory) continue;
    sum += buffer.bytes;
    end = std::max<uint64_t>(end, buffer.address + buffer.bytes);
  }
  const double reserved = static_cast<double>(std::min(sum, end)) /
                          static_cast<double>(platform().memory_bytes[isa::Index(memory)]);
  if (reserved * growth <= 1) return "";
  return fmt::format(
      " The buffers reserve {:.0f}% of {}, so take the room from those that are larger than "
      "needed.",
      100 * reserved, ManualName(memory));
}

timeline::Reloads Proposals::ReloadsOf(const Ran& ran) const {
  const auto found = launch_.reloads.find(ran.id);
  return found == launch_.reloads.end() ? timeline::Reloads() : found->second;
}

}  // namespace aicsim::explain
