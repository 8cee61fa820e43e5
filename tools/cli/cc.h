// aicsim cc: the driver, with what an operator's programs need added to its arguments.
#pragma once

#include <string>
#include <vector>

namespace aicsim::cli {

[[noreturn]] void RunCc(const std::vector<std::string>& arguments);

}  // namespace aicsim::cli
