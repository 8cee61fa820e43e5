// Runs users' programs, as child processes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::cli {

// Whether its extension is that of a source, an object or a library.
bool IsCompilerInput(const std::filesystem::path& file);

// The executable that `files` are or compile to, or nothing once the compiler has said why not.
std::optional<std::string> ProgramOf(const std::vector<std::string>& files,
                                     std::vector<std::string> flags,
                                     const models::Platform& platform);

sim::ExitStatus RunProgram(const std::vector<std::string>& command,
                           const sim::SessionOptions& options);

}  // namespace aicsim::cli
