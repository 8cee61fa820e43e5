#include "kernels/operator/package/quoting.h"

#include <fmt/core.h>

#include "isa/errors.h"

namespace aicsim::op {

std::string Quoted(const std::string& text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    literal += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return literal + '"';
}

std::string IncludeLine(const std::filesystem::path& file) {
  if (file.native().find_first_of("\"\r\n") != std::string::npos)
    throw InputError("a source's path cannot hold a quote or a line break: " + file.string());
  return "#include \"" + file.string() + "\"\n";
}

}  // namespace aicsim::op
