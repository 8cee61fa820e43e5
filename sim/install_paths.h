// Where aicsim's own files are. A build folder has the same shape as an installed prefix.
#pragma once

#include <filesystem>

namespace aicsim::sim {

// The folder that holds bin/, include/ and share/, found from the loaded libaicsim.so.
const std::filesystem::path& InstallPrefix();

inline std::filesystem::path ShareDirectory() { return InstallPrefix() / "share" / "aicsim"; }

const char* Version();

}  // namespace aicsim::sim
