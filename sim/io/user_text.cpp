#include "sim/io/user_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <numeric>

#include "isa/errors.h"

namespace aicsim::sim {
namespace {

constexpr size_t kLongestQuote = 200;
constexpr size_t kMostNamesListed = 12;

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 0; i < a.size(); ++i) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (a[i] != b[j]);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

// A name that ends in what was typed is nearest: "910b2" means Ascend910B2.
const std::string& NearestName(const std::string& typed, const std::vector<std::string>& names) {
  return *std::ranges::min_element(names, {}, [&](const std::string& name) {
    const std::string lower = Lower(name);
    return std::pair(!lower.ends_with(typed), EditDistance(typed, lower));
  });
}

[[noreturn]] void Refuse(std::string_view what, std::string_view wanted, std::string_view text) {
  throw InputError(
      fmt::format("{} must be {}, not '{}'", what, wanted, text.substr(0, kLongestQuote)));
}

}  // namespace

std::string Lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::string_view Trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::vector<std::string> Split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find_first_of(separators, begin), text.size());
    parts.emplace_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

size_t FindName(std::string_view what, std::string_view name,
                const std::vector<std::string>& names) {
  name = Trim(name).substr(0, kLongestQuote);
  const std::string typed = Lower(name);
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].size() == typed.size() && Lower(names[i]) == typed) return i;
  }
  std::string message = fmt::format("unknown {} '{}'", what, name);
  if (!names.empty()) message += fmt::format("; did you mean '{}'?", NearestName(typed, names));
  if (names.size() > 1 && names.size() <= kMostNamesListed) {
    message += fmt::format(" (choices: {})", Join(names, ", "));
  }
  throw InputError(message);
}

std::optional<double> ToNumber(std::string_view text) {
  std::string digits = Lower(Trim(text));
  std::erase(digits, '_');
  std::string_view rest = digits;
  if (rest.starts_with('+')) rest.remove_prefix(1);
  const bool power = rest.starts_with("2^");
  const bool hex = rest.starts_with("0x");
  if (power || hex) rest.remove_prefix(2);
  double value = 0;
  const char* end = rest.data() + rest.size();
  const auto parsed = std::from_chars(rest.data(), end, value,
                                      hex ? std::chars_format::hex : std::chars_format::general);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
  return power ? std::exp2(value) : value;
}

int64_t ParseInteger(std::string_view what, std::string_view text, int64_t least, int64_t most) {
  constexpr int64_t kLargestExact = (int64_t{1} << 53) - 1;
  least = std::max(least, -kLargestExact);
  most = std::min(most, kLargestExact);
  const std::optional<double> value = ToNumber(text);
  if (!value || *value != std::floor(*value)) Refuse(what, "a whole number", text);
  if (*value < static_cast<double>(least) || *value > static_cast<double>(most)) {
    Refuse(what, fmt::format("from {} to {}", least, most), text);
  }
  return static_cast<int64_t>(*value);
}

double ParseNumber(std::string_view what, std::string_view text, double least, double most) {
  const std::optional<double> value = ToNumber(text);
  if (!value) Refuse(what, "a number", text);
  if (*value < least || *value > most) {
    Refuse(what, fmt::format("from {} to {}", least, most), text);
  }
  return *value;
}

bool ParseBool(std::string_view what, std::string_view text) {
  const std::string word = Lower(Trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  Refuse(what, "true or false", text);
}

Assignment ParseAssignment(std::string_view key_equals_value) {
  const size_t equals = key_equals_value.find('=');
  if (equals == std::string_view::npos) Refuse("a setting", "key=value", key_equals_value);
  return {Lower(Trim(key_equals_value.substr(0, equals))),
          std::string(key_equals_value.substr(equals + 1))};
}

std::string ReadFile(const std::filesystem::path& path, size_t max_bytes) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  std::string text;
  char piece[16384];
  while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
    text.append(piece, std::fread(piece, 1, sizeof piece, file.get()));
    if (text.size() > max_bytes) {
      throw InputError(
          fmt::format("{} is larger than the limit of {} bytes", path.string(), max_bytes));
    }
  }
  if (!file || std::ferror(file.get())) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return text;
}

}  // namespace aicsim::sim
