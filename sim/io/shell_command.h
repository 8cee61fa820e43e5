// A command as a user would type it.
#pragma once

#include <string>
#include <vector>

namespace aicsim::sim {

// Quoted so that a shell reads the same words.
std::string ShellCommand(std::vector<std::string> words);

}  // namespace aicsim::sim
