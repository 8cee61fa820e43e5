// Findings at the lines of the calls inside a vector function.
#pragma once

#include "isa/reg/problem.h"
#include "models/diagnosis/finding.h"
#include "models/observer.h"

namespace aicsim::models {

inline Finding FindingOf(const isa::reg::Problem& problem, CoreId core) {
  Finding finding{.severity = problem.severity,
                  .kind = problem.kind,
                  .message = problem.message,
                  .hint = problem.hint,
                  .locations = {{problem.site, problem.label}},
                  .core = CoreName(core)};
  if (problem.earlier_label != nullptr)
    finding.locations.push_back({problem.earlier_site, problem.earlier_label});
  return finding;
}

inline Finding FindingOf(const isa::reg::CallFault& fault, CoreId core) {
  return FindingOf({.kind = fault.kind(), .message = fault.what(), .site = fault.site()}, core);
}

}  // namespace aicsim::models
