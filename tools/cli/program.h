// Runs users' programs, as child processes.
#pragma once

#include <string>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::cli {

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options);

}  // namespace aicsim::cli
