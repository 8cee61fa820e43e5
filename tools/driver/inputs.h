// What a compilation found at each path that it tried. Absent files count too: a new header that
// comes earlier on the search path changes the result.
#pragma once

#include <map>
#include <string>

#include "tools/driver/options.h"

namespace aicsim::driver {

// By path. A state is a digest for a file, and says "folder" or "absent" otherwise.
using Inputs = std::map<std::string, std::string>;

struct Input {
  std::string state;
  std::string bytes = {};
};

Input ReadInput(const std::string& path);
bool IsFile(const std::string& state);

// The rule for make or ninja.
std::string DepfileRule(const DepfileOptions& options, const std::string& output,
                        const std::string& source, const Inputs& inputs);

}  // namespace aicsim::driver
