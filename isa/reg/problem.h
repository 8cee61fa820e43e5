// What is wrong inside a vector function, by the lines of its calls.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "isa/errors.h"
#include "isa/reg/program.h"

namespace aicsim::isa::reg {

// Bytes of UB that a step wrote, or read and used.
struct Touch {
  uint32_t step;
  uint32_t begin;
  uint32_t end;
};

struct Problem {
  Severity severity = Severity::kError;
  FaultKind kind = FaultKind::kParameter;
  std::string message = {};
  std::string hint = {};
  uint32_t site = 0;
  const char* label = "";
  uint32_t earlier_site = 0;
  const char* earlier_label = nullptr;  // Null without a second place.
  // Of a load that races with a store: each time it does, in program order.
  std::vector<Touch> raced_reads = {};
};

// Keeps one for each kind and place, as a loop would repeat it.
inline Problem& AddOnce(std::vector<Problem>& problems, Problem problem) {
  const auto is_same = [&](const Problem& known) {
    return known.kind == problem.kind && known.severity == problem.severity &&
           known.site == problem.site && known.earlier_site == problem.earlier_site;
  };
  const auto known = std::ranges::find_if(problems, is_same);
  return known != problems.end() ? *known : problems.emplace_back(std::move(problem));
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
