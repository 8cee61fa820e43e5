// What is wrong inside a vector function, by the lines of its calls.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "isa/errors.h"
#include "isa/reg/program.h"

namespace aicsim::isa::reg {

struct Problem {
  Severity severity = Severity::kError;
  FaultKind kind = FaultKind::kParameter;
  std::string message = {};
  std::string hint = {};
  uint32_t site = 0;
  const char* label = "";
  uint32_t earlier_site = 0;
  const char* earlier_label = nullptr;  // Null without a second place.
};

// Keeps one for each kind and place, as a loop would repeat it.
inline void AddOnce(std::vector<Problem>& problems, Problem problem) {
  const auto is_same = [&](const Problem& known) {
    return known.kind == problem.kind && known.severity == problem.severity &&
           known.site == problem.site && known.earlier_site == problem.earlier_site;
  };
  if (std::ranges::none_of(problems, is_same)) problems.push_back(std::move(problem));
}

// A call that the kernel cannot go on from.
class CallFault : public KernelFault {
 public:
  CallFault(const KernelFault& fault, const Call& call) : KernelFault(fault), site_(call.site) {}
  CallFault(FaultKind kind, const Call& call, const std::string& message)
      : KernelFault(kind, call.name + (": " + message)), site_(call.site) {}
  uint32_t site() const { return site_; }

 private:
  uint32_t site_;
};

}  // namespace aicsim::isa::reg
