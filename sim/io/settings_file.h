// Reads a YAML file of settings, in which nested maps and dotted keys mean the same.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aicsim::sim {

inline constexpr size_t kMaxSettingsBytes = 256 << 10;
inline constexpr int kMaxSettingsDepth = 8;
inline constexpr size_t kMaxSettingsValues = 20'000;  // Once aliases are expanded.

struct Setting {
  std::string key;                  // Dotted, in lower case.
  std::vector<std::string> values;  // One, unless it is a list.
  bool is_list = false;
  std::string place;          // "file:line".
  std::string spelling = {};  // The key in the letter case that it was written in.

  // Throws InputError for a list.
  const std::string& value() const;
};

// In file order. Throws InputError, naming file and line, for bad YAML, a key given twice, a key
// without a value, or a file past the limits.
std::vector<Setting> ReadSettingsFile(const std::filesystem::path& path);

}  // namespace aicsim::sim
