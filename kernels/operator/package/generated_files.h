// What aicsim makes for an operator goes to the cache, and never to the operator's folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace aicsim::op {

// The same for the same `key`. It may not exist yet.
std::filesystem::path CachePlace(std::string_view kind, std::string_view key);

// A file that holds `text`.
std::filesystem::path GeneratedSource(std::string_view kind, std::string_view text);

}  // namespace aicsim::op
