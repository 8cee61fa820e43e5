#include "sim/io/shell_command.h"

#include <algorithm>

#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

std::string ShellWord(const std::string& word) {
  const bool plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-=.,/+:").find(c) != std::string_view::npos;
  });
  if (plain && !word.empty()) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string ShellCommand(std::vector<std::string> words) {
  std::ranges::transform(words, words.begin(), ShellWord);
  return Join(words, " ");
}

}  // namespace aicsim::sim
