// The text of the source lines that findings name.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aicsim::sim {

// Reads each file once.
class SourceText {
 public:
  // Without its line ending. None where the file or the line is gone.
  std::optional<std::string_view> Line(const std::string& file, uint32_t number);

 private:
  const std::vector<std::string>& LinesOf(const std::string& file);

  std::map<std::string, std::vector<std::string>> files_;
};

// In UTF-8. Compilers count columns in bytes, and readers in characters.
constexpr bool StartsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

}  // namespace aicsim::sim
