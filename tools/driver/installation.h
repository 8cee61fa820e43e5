// Where the driver finds aicsim's other parts, and clang's. A build folder has the same shape.
#pragma once

#include <filesystem>
#include <string>

namespace aicsim::driver {

// Under IncludeRoot.
inline constexpr const char* kHeaderFolders[] = {"isa", "models", "sim", "kernels"};

std::filesystem::path IncludeRoot();
std::filesystem::path LibraryFile();
std::filesystem::path PlatformFolder();
// What stands in for the vendor's toolkit.
std::filesystem::path ToolkitFolder();
std::string LlvmTool(const std::string& name);

// Changes whenever the driver or its clang does.
const std::string& DriverIdentity();

}  // namespace aicsim::driver
