#include "sim/io/waivers.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

constexpr size_t kMostFileBytes = 1 << 20;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";

std::optional<isa::FaultKind> ParseKind(std::string_view text) {
  std::vector<std::string> names;
  for (int kind = 0; kind <= static_cast<int>(isa::FaultKind::kIncomplete); ++kind)
    names.emplace_back(Name(static_cast<isa::FaultKind>(kind)));
  names.emplace_back("all");
  const size_t index = FindName("kind of finding", text == "*" ? "all" : text, names);
  if (index + 1 == names.size()) return std::nullopt;
  return static_cast<isa::FaultKind>(index);
}

void SetOnce(std::string& pattern, std::string_view what, std::string_view value) {
  if (value.empty()) throw InputError(fmt::format("the {} is empty", what));
  if (!pattern.empty()) throw InputError(fmt::format("it names more than one {}", what));
  pattern = value;
}

// Only * is special, since brackets occur in names.
bool Matches(std::string_view pattern, const std::string& name) {
  std::string escaped;
  for (const char c : pattern) escaped += c == '*' ? "*" : std::string{'\\', c};
  return fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
}

// Any whole components of the path: its end, or a folder above it.
bool MatchesPath(const std::string& pattern, const std::string& file) {
  const std::string within = pattern.starts_with('/') ? pattern : "*/" + pattern;
  const std::string path = file.starts_with('/') ? file : "/" + file;
  return Matches(within, path) || Matches(within + (pattern.ends_with('/') ? "*" : "/*"), path);
}

void AddWaivers(std::string_view line, std::vector<Waiver>& waivers) {
  for (const std::string& part : Split(line, ";")) {
    if (!Trim(part).empty()) waivers.emplace_back(std::string(Trim(part)));
  }
}

// A comment starts a line or follows a blank, so a path may hold a #.
std::string_view WithoutComment(std::string_view line) {
  if (line.starts_with('#')) return {};
  return line.substr(0, std::min(line.find(" #"), line.find("\t#")));
}

}  // namespace

Waiver::Waiver(std::string text) : text_(std::move(text)) {
  At(fmt::format("waiver '{:.200}'", text_), [this] {
    const size_t colon = text_.find(':');
    kind_ = ParseKind(Trim(std::string_view(text_).substr(0, colon)));
    if (colon == std::string::npos) return;
    for (const std::string& place : Split(text_.substr(colon + 1), ",")) ParsePlace(Trim(place));
  });
}

void Waiver::ParsePlace(std::string_view place) {
  const size_t equals = place.find('=');
  if (equals == std::string_view::npos) return ParseFileAndLines(place);
  const std::string_view value = Trim(place.substr(equals + 1));
  const std::vector<std::string> keys = {"file", "function", "kernel"};
  const std::string& key = keys[FindName("place", place.substr(0, equals), keys)];
  if (key == "file") return ParseFileAndLines(value);
  SetOnce(key == "function" ? function_ : kernel_, key, value);
}

void Waiver::ParseFileAndLines(std::string_view place) {
  const size_t colon = place.rfind(':');
  const std::filesystem::path file =
      std::filesystem::path(Trim(place.substr(0, colon))).lexically_normal();
  SetOnce(file_, "file",
          (file.string().starts_with("../") ? absolute(file).lexically_normal() : file).string());
  if (colon == std::string_view::npos) return;
  const std::string_view lines = place.substr(colon + 1);
  const size_t dash = lines.find('-');
  first_line_ = ParseInteger("the line", lines.substr(0, dash), 1, UINT32_MAX);
  last_line_ = dash == std::string_view::npos
                   ? first_line_
                   : ParseInteger("the last line", lines.substr(dash + 1), first_line_, UINT32_MAX);
}

bool Waiver::Covers(const models::SourceLine& frame) const {
  return (file_.empty() || MatchesPath(file_, frame.file)) && frame.line >= first_line_ &&
         frame.line <= last_line_ && (function_.empty() || Matches(function_, frame.function));
}

bool Waiver::Covers(const models::Finding& finding) const {
  if (kind_ && finding.kind != *kind_) return false;
  if (!kernel_.empty() && (finding.kernel.empty() || !Matches(kernel_, finding.kernel)))
    return false;
  if (file_.empty() && function_.empty()) return true;
  return std::ranges::any_of(finding.locations, [this](const models::Location& location) {
    return std::ranges::any_of(models::CallStack(location.site),
                               [this](const models::SourceLine& frame) { return Covers(frame); });
  });
}

std::vector<Waiver> LoadWaivers(const FindingOptions& options) {
  std::vector<Waiver> waivers;
  for (const std::string& text : options.waive) AddWaivers(text, waivers);
  if (options.waiver_file.empty()) return waivers;
  std::string text = ReadFile(options.waiver_file, kMostFileBytes);
  if (text.find('\0') != std::string::npos)
    throw InputError(options.waiver_file + " is not UTF-8 text");
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  int number = 0;
  for (const std::string& line : Split(text, "\n")) {
    At(fmt::format("{}:{}", options.waiver_file, ++number),
       [&] { AddWaivers(WithoutComment(line), waivers); });
  }
  return waivers;
}

size_t Verdict::errors() const {
  return std::ranges::count(findings, isa::Severity::kError, &models::Finding::severity);
}

}  // namespace aicsim::sim
