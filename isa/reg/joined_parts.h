// A vector function that was issued in parts, put together again to judge its order across them.
#pragma once

#include <unordered_map>
#include <vector>

#include "isa/reg/invocation.h"
#include "isa/reg/plan.h"

namespace aicsim::isa::reg {

class JoinedParts {
 public:
  // From a part's given register to the result in the whole that it stands for.
  using Imports = std::unordered_map<Result, Result>;

  uint32_t steps() const { return static_cast<uint32_t>(program_.steps().size()); }

  // Its step counts from the start of the part that is added next.
  void Note(ScalarAccess access);
  // Parts number their calls and variables alike. `touches` are those of a rehearsal, if it had
  // one.
  void Add(const Plan& part, const Imports& imports, std::vector<Touch> touches);
  std::vector<Problem> FindRaces(const Target& target) const;

 private:
  Program program_;
  std::vector<uint32_t> starts_;
  std::vector<Touch> touches_;
  std::vector<ScalarAccess> scalar_accesses_;
};

}  // namespace aicsim::isa::reg
