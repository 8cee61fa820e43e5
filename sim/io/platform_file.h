// Reads platform files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/platform/platform.h"

namespace aicsim::sim {

inline constexpr const char* kDefaultPlatform = "Ascend910B1";
// Rises with each release that adds or retires keys. A file without a number is of format 1.
inline constexpr int kPlatformFormat = 2;

// Where a value comes from.
struct ValueSource {
  enum class Kind { kDocumented, kFitted, kGuessed, kUnstated };

  Kind kind = Kind::kUnstated;
  std::string note = {};  // Where no kind is stated, "file:line" or "--set".
};
using ValueSources = std::map<std::string, ValueSource>;  // By key.

// `name_or_file` is a shipped platform in any letter case, or a YAML file. Each override is
// "key=value". Throws InputError.
models::Platform LoadPlatform(const std::string& name_or_file,
                              const std::vector<std::string>& overrides = {},
                              ValueSources* sources = nullptr);

// A file's name has a dot or a slash, so that no stray file can stand in for a shipped platform.
bool NamesPlatformFile(const std::string& name_or_file);

// Throws InputError for an unknown key, or a value that it cannot take on any platform.
// Here as in LoadPlatform, a retired key stands for its successor, or is ignored with a warning.
void CheckPlatformValues(const std::string& key, const std::vector<std::string>& values);

// The shipped files that have a `name`. The others are bases to extend.
std::vector<std::string> ShippedPlatforms();

// Every key with its unit, meaning and any source, as a platform file.
std::string PlatformAsYaml(models::Platform platform, const ValueSources& sources = {});

}  // namespace aicsim::sim
