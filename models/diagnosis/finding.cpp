#include "models/diagnosis/finding.h"

#include <algorithm>
#include <utility>

namespace aicsim::models {

Findings::Identity Findings::IdentityOf(const Finding& finding) {
  std::vector<SiteId> sites;
  for (const Location& location : finding.locations) sites.push_back(location.site);
  std::sort(sites.begin(), sites.end());
  return {finding.severity, finding.kind, std::move(sites)};
}

void Findings::Add(Finding finding) {
  const auto [entry, added] = index_.try_emplace(IdentityOf(finding), findings_.size());
  if (!added) {
    findings_[entry->second].count += finding.count;
    return;
  }
  if (finding.kernel.empty()) finding.kernel = kernel_;
  findings_.push_back(std::move(finding));
}

bool Findings::Withdraw(const Finding& finding) {
  const auto entry = index_.find(IdentityOf(finding));
  if (entry == index_.end()) return false;
  const size_t place = entry->second;
  uint64_t& count = findings_[place].count;
  count -= std::min(count, finding.count);
  if (count != 0) return true;
  findings_.erase(findings_.begin() + static_cast<ptrdiff_t>(place));
  index_.erase(entry);
  for (auto& [identity, other] : index_) other -= other > place ? 1 : 0;
  return true;
}

bool Findings::has_error() const {
  return std::any_of(findings_.begin(), findings_.end(), [](const Finding& finding) {
    return finding.severity == isa::Severity::kError;
  });
}

}  // namespace aicsim::models
