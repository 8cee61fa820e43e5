// The source lines that poll in one launch.
#pragma once

#include <algorithm>
#include <set>
#include <unordered_map>

#include "models/diagnosis/source_sites.h"

namespace aicsim::sim {

class PollingSites {
 public:
  bool empty() const { return declared_.empty(); }

  void Add(models::SiteId site) {
    if (declared_.insert(site).second) answers_.clear();
  }

  // A call that the driver could not look into polls with all that it reads.
  bool Covers(models::SiteId site) {
    const auto [answer, added] = answers_.try_emplace(site);
    if (added) {
      answer->second = std::ranges::any_of(
          declared_, [&](models::SiteId call) { return call == site || LeadsTo(call, site); });
    }
    return answer->second;
  }

 private:
  static bool LeadsTo(models::SiteId call, models::SiteId site) {
    const std::vector<models::SourceLine>& outer = models::CallStack(call);
    const std::vector<models::SourceLine>& inner = models::CallStack(site);
    return !outer.empty() && outer.size() < inner.size() &&
           std::equal(
               outer.rbegin(), outer.rend(), inner.rbegin(),
               [](const auto& a, const auto& b) {
                 return a.line == b.line && a.column == b.column && a.file == b.file;
               });
  }

  std::set<models::SiteId> declared_;
  std::unordered_map<models::SiteId, bool> answers_;
};

}  // namespace aicsim::sim
