#include "models/diagnosis/finding.h"

#include <algorithm>
#include <utility>

namespace aicsim::models {

void Findings::Add(Finding finding) {
  std::vector<SiteId> sites;
  for (const Location& location : finding.locations) sites.push_back(location.site);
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
