// Reads platform files.
#pragma once

#include <string>
#include <vector>

#include "models/platform/platform.h"

namespace aicsim::sim {

inline constexpr const char* kDefaultPlatform = "Ascend910B1";

// `name_or_file` is a shipped platform in any letter case, or a YAML file. Each override is
// "key=value". Throws InputError.
models::Platform LoadPlatform(const std::string& name_or_file,
                              const std::vector<std::string>& overrides = {});

// A file's name has a dot or a slash, so that no stray file can stand in for a shipped platform.
bool NamesPlatformFile(const std::string& name_or_file);

// Throws InputError for an unknown key, or a value that it cannot take on any platform.
void CheckPlatformValues(const std::string& key, const std::vector<std::string>& values);

// The shipped files that have a `name`. The others are bases to extend.
std::vector<std::string> ShippedPlatforms();

// Every key with its unit and meaning, as a platform file.
std::string PlatformAsYaml(models::Platform platform);

}  // namespace aicsim::sim
