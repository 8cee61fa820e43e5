// Where aicsim's own files are. A build folder has the same shape as an installed prefix.
#pragma once

#include <filesystem>

namespace aicsim::sim {

// The folder that holds bin/, include/ and share/, found from the loaded libaicsim.so.
const std::filesystem::path& InstallPrefix();

inline std::filesystem::path ShareDirectory() { return InstallPrefix() / "share" / "aicsim"; }

// Where a source line's file is. Those of aicsim's own kernels are recorded as relative paths.
inline std::filesystem::path SourcePath(const std::filesystem::path& recorded) {
  return InstallPrefix() / "include" / "aicsim" / recorded;
}

const char* Version();

}  // namespace aicsim::sim
