// Runs a user's code where it can neither crash nor block the sweep.
#pragma once

#include <functional>
#include <string>

#include "sim/runtime/worker_pool.h"

namespace aicsim::sweep {

struct Isolated {
  sim::TaskResult task;
  bool timed_out = false;
  std::string output;  // The first megabytes of each stream.
  std::string errors;
};

// In a fork with no input. It and all that it starts end with the caller.
Isolated RunIsolated(const std::function<std::string()>& task);

// For the task: it is ended after this long.
void StartTimeout(double seconds);
// The time that `wait` takes does not count.
void WithoutTimeout(const std::function<void()>& wait);

}  // namespace aicsim::sweep
