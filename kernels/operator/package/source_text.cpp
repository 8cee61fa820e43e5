#include "kernels/operator/package/source_text.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "sim/io/user_text.h"

namespace aicsim::op {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFileBytes = 1 << 26;
constexpr size_t kNowhere = std::string_view::npos;

bool IsLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

}  // namespace

std::string TextOf(const fs::path& file) {
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return {};
  const std::string text = sim::ReadFile(file, kMaxFileBytes);
  return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string CodeOf(const fs::path& file) {
  const std::string text = TextOf(file);
  std::string code;
  bool in_string = false;
  for (size_t i = 0; i < text.size(); ++i) {
    const char next = text[i + 1];
    if (!in_string && text[i] == '/' && (next == '/' || next == '*')) {
      i = next == '/' ? text.find('\n', i) : text.find("*/", i + 2);
      if (i == kNowhere) break;
      if (next == '*') ++i;
      code += '\n';
      continue;
    }
    code += text[i];
    if (in_string && text[i] == '\\') {
      code += text[++i];
    } else if (text[i] == '"' || text[i] == '\n') {
      in_string = text[i] == '"' && !in_string;
    }
  }
  return code;
}

std::vector<fs::directory_entry> EntriesOf(const fs::path& folder) {
  std::vector<fs::directory_entry> entries;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    if (!entry.path().filename().native().starts_with('.')) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<size_t> PlacesOf(std::string_view word, std::string_view code) {
  std::vector<size_t> places;
  if (word.empty()) return places;
  for (size_t at = code.find(word); at != kNowhere; at = code.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !IsLetter(code[at - 1])) && (end == code.size() || !IsLetter(code[end])))
      places.push_back(at);
  }
  return places;
}

std::string_view Parenthesised(std::string_view code, size_t place) {
  const size_t open = code.find_first_not_of(" \t\r\n", place);
  if (open == kNowhere || code[open] != '(') return {};
  int depth = 0;
  for (size_t at = open; at < code.size(); ++at) {
    depth += (code[at] == '(') - (code[at] == ')');
    if (depth == 0) return code.substr(open + 1, at - open - 1);
  }
  return {};
}

Strings UsesOf(std::string_view macro, std::string_view code) {
  Strings uses;
  for (const size_t place : PlacesOf(macro, code)) {
    const std::string_view arguments = Parenthesised(code, place + macro.size());
    if (!arguments.empty()) uses.emplace_back(arguments);
  }
  return uses;
}

std::string NamespaceAt(std::string_view code, size_t place) {
  const std::vector<size_t> keywords = PlacesOf("namespace", code);
  std::vector<std::optional<std::string_view>> open;
  for (size_t at = code.find_first_of("{}"); at < place; at = code.find_first_of("{}", at + 1)) {
    if (code[at] == '}') {
      if (!open.empty()) open.pop_back();
      continue;
    }
    open.emplace_back();
    const auto after = std::ranges::lower_bound(keywords, at);
    if (after == keywords.begin()) continue;
    const size_t name = *(after - 1) + std::string_view("namespace").size();
    if (code.find_first_of(";{", name) == at) open.back() = sim::Trim(code.substr(name, at - name));
  }
  Strings names;
  for (const auto& name : open) {
    if (!name) return "";
    if (!name->empty()) names.emplace_back(*name);
  }
  return sim::Join(names, "::");
}

bool IsIdentifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, IsLetter);
}

std::string Squashed(std::string_view name) {
  std::string squashed = sim::Lower(name);
  std::erase(squashed, '_');
  return squashed;
}

}  // namespace aicsim::op
