// The vendor's Tensor API, which users bring in a checkout of asc-devkit. It lies among the headers
// that aicsim stands in for, and those are never read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aicsim::driver {

// What replaces `-I folder` if that is a checkout or its `include`. Otherwise nothing.
std::vector<std::string> TensorApiFlags(const std::filesystem::path& folder);

// Whether the path is in a checkout's `include` or `impl`, but no part of the Tensor API.
bool IsBesideTensorApi(std::string_view path);

}  // namespace aicsim::driver
