// Times elementwise calls on UB that a compiler has fused, as the one loop over registers that they
// become. A result that a later call of the loop reads stays in its register.
#pragma once

#include <vector>

#include "isa/work.h"
#include "models/timing/vf/function_timer.h"

namespace aicsim::models::vf {

class FusedLoop {
 public:
  explicit FusedLoop(FunctionTimer& timer) : timer_(timer) {}

  // What the call adds to the time of its loop. `alone` is its cost if nothing fuses with it.
  Cost Add(const isa::VectorWork& work, const Cost& alone);
  void End() { calls_.clear(); }

 private:
  FunctionTimer& timer_;
  std::vector<isa::VectorWork> calls_;
  Cycles charged_ = 0;
};

}  // namespace aicsim::models::vf
