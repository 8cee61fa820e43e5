#include "sim/io/source_text.h"

#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {

std::optional<std::string_view> SourceText::Line(const std::string& file, uint32_t number) {
  const std::vector<std::string>& lines = LinesOf(file);
  if (number == 0 || number > lines.size()) return std::nullopt;
  std::string_view line = lines[number - 1];
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

const std::vector<std::string>& SourceText::LinesOf(const std::string& file) {
  constexpr size_t kMaxSourceBytes = 64 << 20;
  const auto [entry, is_new] = files_.try_emplace(file);
  const std::filesystem::path path = SourcePath(file);
  std::error_code error;
  if (!is_new || !std::filesystem::is_regular_file(path, error)) return entry->second;
  try {
    entry->second = Split(ReadFile(path, kMaxSourceBytes), "\n");
  } catch (const InputError&) {
    // A finding stands without its text.
  }
  return entry->second;
}

}  // namespace aicsim::sim
