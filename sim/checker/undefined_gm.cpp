#include "sim/checker/undefined_gm.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/vector/modes.h"

namespace aicsim::sim {
namespace {

using isa::ByteRange;
using isa::Severity;
using models::Finding;

void AddUnused(Finding race, models::Findings& findings) {
  if (race.kind == isa::FaultKind::kOutOfBounds) return;  // An overrun has its warning already.
  race.severity = Severity::kWarning;
  race.message = "raced data that nothing uses: " + race.message;
  findings.Add(std::move(race));
}

// Blocks and the compare mask move only whole, so garbage in the rest of one is usually padding
// that the host ignores. What a reduction, a sort or a product has made of garbage is a result.
bool IsPadding(std::span<const Piece> run, const Origins& origins) {
  const auto is_mixed = [&](const Piece& piece) { return origins[piece.origin].mixer.has_value(); };
  if (std::ranges::any_of(run, is_mixed)) return false;
  const auto is_rest_of = [&](uint64_t unit) {
    const uint64_t end = run.back().range.end;
    return end - run.front().range.begin < unit && end % unit == 0;
  };
  return is_rest_of(isa::kBlockBytes) ||
         (origins[run.front().origin].memory == isa::vector::kCompareMask.memory &&
          is_rest_of(isa::vector::kCompareMaskBytes));
}

std::string Describe(const models::Allocation& allocation, ByteRange bytes) {
  return fmt::format("bytes [{}, {}) of GM allocation #{}", bytes.begin - allocation.range.begin,
                     bytes.end - allocation.range.begin, allocation.number);
}

}  // namespace

void UndefinedGm::OnHostWrite(const models::Allocation& allocation, ByteRange range) {
  const Piece defined{range, 0, 0};
  Contents& gm = Of(allocation);
  gm.undefined.Assign({&defined, 1});
  gm.is_written = true;
}

void UndefinedGm::OnHostRead(const models::Allocation& allocation, ByteRange range,
                             models::Findings& findings) {
  const Contents& gm = Of(allocation);
  std::vector<Piece> holes;
  std::vector<Piece> garbage;
  gm.undefined.ForEach(range, [&](const Piece& piece) {
    UseRacesOf(piece.origin);
    if (origins_[piece.origin].cause == Origin::Cause::kRacesOnly) return;
    Append(piece.origin == kNeverWrittenGm ? holes : garbage, {piece.range, piece.origin});
  });

  // The host may well copy a whole buffer and ignore the part that a kernel had no need of.
  if (!holes.empty() && !gm.saw_launch_stop) {
    Finding finding{.severity = gm.is_written ? Severity::kWarning : Severity::kError,
                    .kind = isa::FaultKind::kUninitialized,
                    .message = Describe(allocation, holes.front().range) +
                               " reach the host, but nothing has written them",
                    .hint = gm.is_written ? "check the tiling's tails, or copy only what was "
                                            "written; aclrtMalloc does not clear memory"
                                          : "check that the kernel is launched and writes this "
                                            "output; aclrtMalloc does not clear memory",
                    .kernel = gm.kernel,
                    .count = holes.size()};
    if (gm.last_writer) finding.locations = {{*gm.last_writer, "the last write to it is here"}};
    findings.Add(std::move(finding));
  }

  std::map<std::pair<OriginId, Severity>, Finding> alike;
  for (size_t first = 0, end = 1; first < garbage.size(); first = end++) {
    while (end < garbage.size() && garbage[end].range.begin == garbage[end - 1].range.end) ++end;
    const auto run = std::span(garbage).subspan(first, end - first);
    const Severity severity = IsPadding(run, origins_) ? Severity::kWarning : Severity::kError;
    for (const Piece& piece : run) {
      const auto [entry, is_new] = alike.try_emplace({piece.origin, severity});
      Finding& finding = entry->second;
      if (!is_new) {
        ++finding.count;
        continue;
      }
      const Origin& origin = origins_[piece.origin];
      finding = {.severity = severity,
                 .kind = isa::FaultKind::kUninitialized,
                 .message = fmt::format("{} reach the host, but come from {}",
                                        Describe(allocation, piece.range), origin.Source()),
                 .hint = origin.Hint(),
                 .kernel = gm.kernel};
      origin.Locate(finding.locations);
    }
  }
  for (auto& [key, finding] : alike) findings.Add(std::move(finding));
}

void UndefinedGm::OnCopy(const models::Allocation& to, uint64_t target, UndefinedGm& source,
                         const models::Allocation& from, ByteRange range) {
  const Contents& original = source.Of(from);
  std::vector<Piece> pieces;
  original.undefined.ForEach(range, [&](Piece piece) {
    if (&source != this) {
      // Each device numbers its own races, so they are not followed further.
      source.UseRacesOf(piece.origin);
      Origin origin = source.origins_[piece.origin];
      if (origin.cause == Origin::Cause::kRacesOnly) return;
      origin.races.clear();
      piece.origin = origins_.Add(origin);
    }
    piece.range = {piece.range.begin - range.begin + target,
                   piece.range.end - range.begin + target};
    pieces.push_back(piece);
  });
  Contents& copy = Of(to);
  const bool is_written = copy.is_written || original.is_written;
  OnHostWrite(to, {target, target + (range.end - range.begin)});
  copy.is_written = is_written;
  if (pieces.empty()) return;
  copy.undefined.Assign(pieces);
  copy.kernel = original.kernel;
  copy.last_writer = original.last_writer;
}

RaceId UndefinedGm::AddRace(Finding finding) {
  finding.severity = Severity::kError;
  finding.count = 0;
  races_.push_back({std::move(finding)});
  return static_cast<RaceId>(races_.size() - 1);
}

void UndefinedGm::UseRacesOf(OriginId origin) {
  for (const RaceId race : origins_[origin].races) UseRace(race);
}

std::vector<bool> UndefinedGm::RacesInGm() const {
  std::vector<bool> in_gm(races_.size());
  for (const auto& [address, gm] : allocations_) {
    gm.undefined.ForEach({address, UINT64_MAX}, [&](const Piece& piece) {
      for (const RaceId race : origins_[piece.origin].races) in_gm[race] = true;
    });
  }
  return in_gm;
}

// One that lingers counts as an error from now on, as the run may end at any moment.
void UndefinedGm::ReportRaces(const std::vector<RaceId>& races, models::Findings& findings) {
  if (races.empty()) return;
  const std::vector<bool> in_gm = RacesInGm();
  for (const RaceId id : races) {
    Race& race = races_[id];
    race.finding.count = std::max<uint64_t>(race.finding.count, 1);
    if (race.is_used || in_gm[id]) {
      findings.Add(race.finding);
    } else {
      AddUnused(race.finding, findings);
    }
    if (!race.is_used && in_gm[id]) lingering_.push_back(id);
  }
}

void UndefinedGm::ReviewRaces(models::Findings& findings) {
  if (lingering_.empty()) return;
  const std::vector<bool> in_gm = RacesInGm();
  std::erase_if(lingering_, [&](RaceId id) {
    const Race& race = races_[id];
    if (race.is_used || in_gm[id]) return race.is_used;
    Finding finding = race.finding;
    const auto listed = std::ranges::find(findings.all(), finding.message, &Finding::message);
    if (listed != findings.all().end()) finding.launch = listed->launch;
    if (findings.Withdraw(finding)) AddUnused(std::move(finding), findings);
    return true;
  });
}

}  // namespace aicsim::sim
