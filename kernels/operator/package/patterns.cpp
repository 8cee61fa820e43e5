#include "kernels/operator/package/patterns.h"

namespace aicsim::op {

Strings Matches(const std::string& code, const std::regex& pattern) {
  return {std::sregex_token_iterator(code.begin(), code.end(), pattern, 1), {}};
}

Strings IncludesOf(const std::string& code) {
  static const std::regex kInclude(R"(#[ \t]*include[ \t]*["<]([^">\n]+))");
  return Matches(code, kInclude);
}

}  // namespace aicsim::op
