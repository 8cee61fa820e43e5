// Compiles and runs users' programs, as child processes. No shell sees their arguments.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::cli {

// Replaces this process with the compile driver.
[[noreturn]] void BecomeCompiler(std::vector<std::string> arguments);

// The executable in the driver's cache, or nothing once the driver has printed why not.
std::optional<std::string> Compile(std::vector<std::string> flags_and_sources, isa::Arch arch);

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options);

}  // namespace aicsim::cli
