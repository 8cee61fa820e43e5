// Tells an operator's folder from a built-in on the command line.
#pragma once

#include <string>

namespace aicsim::operators {

// A built-in's name wins, with a warning where it is also that of an operator's folder.
bool NamesFolder(const std::string& target);

}  // namespace aicsim::operators
