#include "models/finding.h"

#include <algorithm>
#include <utility>

namespace aicsim::models {
namespace {

// Unrolling and the two halves of a MIX kernel give one source line several sites.
SiteId FirstSiteAtSameLines(SiteId site) {
  using Lines = std::vector<std::pair<std::string, uint32_t>>;
  static auto* by_lines = new std::map<Lines, SiteId>;
  static auto* by_site = new std::map<SiteId, SiteId>;
  const auto [entry, added] = by_site->try_emplace(site);
  if (added) {
    Lines lines;
    for (const SourceLine& frame : CallStack(site)) lines.emplace_back(frame.file, frame.line);
    entry->second = by_lines->try_emplace(std::move(lines), site).first->second;
  }
  return entry->second;
}

}  // namespace

void Findings::Add(Finding finding) {
  std::vector<SiteId> sites;
  for (const Location& location : finding.locations)
    sites.push_back(FirstSiteAtSameLines(location.site));
  std::sort(sites.begin(), sites.end());
  const auto [entry, added] =
      index_.try_emplace({finding.severity, finding.kind, std::move(sites)}, findings_.size());
  if (!added) {
    findings_[entry->second].count += finding.count;
    return;
  }
  if (finding.kernel.empty()) finding.kernel = kernel_;
  findings_.push_back(std::move(finding));
}

bool Findings::has_error() const {
  return std::any_of(findings_.begin(), findings_.end(), [](const Finding& finding) {
    return finding.severity == isa::Severity::kError;
  });
}

}  // namespace aicsim::models
