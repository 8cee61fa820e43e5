// A kernel calls the same few vector functions on the same few buffers, and so does every core.
// Each is planned once.
#pragma once

#include <memory>
#include <unordered_map>

#include "isa/target.h"

namespace aicsim::isa::reg {

class Program;
struct PlannedFunction;

class FunctionCache {
 public:
  // Equal programs must come with equal hashes. Throws CallFault.
  std::shared_ptr<const PlannedFunction> Plan(const Program& program, uint64_t hash,
                                              const Target& target, bool goes_on);

 private:
  std::unordered_map<uint64_t, std::shared_ptr<const PlannedFunction>> functions_;
  size_t steps_ = 0;
};

}  // namespace aicsim::isa::reg
