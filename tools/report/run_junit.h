// `aicsim run --junit`.
#pragma once

#include <functional>
#include <string>

#include "sim/runtime/session.h"

namespace aicsim::report {

// Calls `run`, which obeys `options`, and returns its exit status. However that ends, `file` then
// has its verdicts. A program's own status is known only here, so its session cannot write them.
int RunWithJunit(const std::string& file, const std::string& title, sim::SessionOptions& options,
                 const std::function<int()>& run);

}  // namespace aicsim::report
