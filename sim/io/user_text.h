// Names and values as users type them. `what` opens each message, as in "file.yaml:3: clock_mhz".
// Everything here throws InputError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isa/errors.h"

namespace aicsim::sim {

std::string Lower(std::string_view text);
std::string_view Trim(std::string_view text);
std::vector<std::string> Split(std::string_view text, std::string_view separators);
std::string Join(const std::vector<std::string>& parts, std::string_view separator);

// The place of `name` among `names`, in any letter case. Otherwise the message is
// "unknown <what> 'name'", with the nearest names.
size_t FindName(std::string_view what, std::string_view name,
                const std::vector<std::string>& names);

// Numbers may be written as 4096, 4_096, 0x1000, 4e3 or 2^12. Bounds are inclusive.
std::optional<double> ToNumber(std::string_view text);
int64_t ParseInteger(std::string_view what, std::string_view text, int64_t least, int64_t most);
double ParseNumber(std::string_view what, std::string_view text, double least, double most);
bool ParseBool(std::string_view what, std::string_view text);

struct Assignment {
  std::string key;  // In lower case.
  std::string value;
};
Assignment ParseAssignment(std::string_view key_equals_value);

std::string ReadFile(const std::filesystem::path& path, size_t max_bytes);

// Runs `step`, and puts `place` before the message of an InputError.
template <class Step>
auto At(const std::string& place, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace aicsim::sim
