// Finds things in source text by regular expression.
#pragma once

#include <regex>

#include "kernels/operator/package/source_text.h"

namespace aicsim::op {

// The first group of each match.
Strings Matches(const std::string& code, const std::regex& pattern);
// The names in its #include lines, whatever conditions they stand under.
Strings IncludesOf(const std::string& code);

}  // namespace aicsim::op
