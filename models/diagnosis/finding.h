// Something wrong with a kernel, and the list that folds repeats of it into one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "isa/fault_kind.h"
#include "models/diagnosis/source_sites.h"

namespace aicsim::models {

struct Location {
  SiteId site = kUnknownSite;
  std::string label = {};  // What happens there, such as "MTE2 writes here".
};

struct Finding {
  isa::Severity severity = isa::Severity::kError;
  isa::FaultKind kind = isa::FaultKind::kParameter;
  std::string message = {};
  std::string hint = {};  // The likely fix.
  std::vector<Location> locations = {};
  std::string kernel = {};
  std::string core = {};  // Where it was first seen.
  uint64_t count = 1;
  std::optional<size_t> launch = {};  // That first showed it, counted in order of ending.
};

class Findings {
 public:
  // A finding of the same kind and severity at the same sites only raises the first one's count.
  void Add(Finding finding);
  // Takes back what Add was given. False if it is not listed.
  bool Withdraw(const Finding& finding);

  const std::vector<Finding>& all() const { return findings_; }
  bool has_error() const;

  // Names the kernel in the findings that follow.
  void BeginKernel(const std::string& name) { kernel_ = name; }

 private:
  using Identity = std::tuple<isa::Severity, isa::FaultKind, std::vector<SiteId>>;

  static Identity IdentityOf(const Finding& finding);

  std::vector<Finding> findings_;
  std::map<Identity, size_t> index_;
  std::string kernel_;
};

}  // namespace aicsim::models
