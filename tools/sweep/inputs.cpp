#include "tools/sweep/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "sim/io/cache_folder.h"
#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::sweep {
namespace {

namespace fs = std::filesystem;
using Paths = std::set<fs::path>;

// That of a folder covers the names below it.
std::string DigestOf(const fs::path& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) {
    Strings names;
    for (fs::recursive_directory_iterator entry(path, error), end; entry != end;
         entry.increment(error)) {
      if (!entry->path().filename().native().starts_with('.')) names.push_back(entry->path());
    }
    std::ranges::sort(names);
    return Digest(sim::Join(names, "\n"));
  }
  if (!IsFile(path)) return "absent";
  std::ifstream file(path, std::ios::binary);
  std::string digests;
  for (std::string piece(1 << 16, '\0'); file.read(piece.data(), std::ssize(piece)).gcount() > 0;)
    digests += Digest(std::string_view(piece).substr(0, file.gcount()));
  return Digest(digests);
}

// As in "x.npy", "--input=x.bin" or "x=f16:8x64:x.bin".
Paths NamedFiles(const Point& point) {
  Paths files;
  for (const Strings* words : {&point.keys, &point.code.arguments}) {
    for (const std::string& word : *words) {
      size_t start = 0;
      do {
        const fs::path file = fs::path(point.code.folder) / word.substr(start);
        if (IsFile(file)) files.insert(file);
        start = word.find_first_of("=:", start) + 1;
      } while (start != 0);
    }
  }
  return files;
}

// What decides the build, and the compiler does not read.
Paths BuildFiles(const Point& point) {
  const UserCode& code = point.code;
  const fs::path folder = code.folder;
  Paths files;
  if (!code.waivers.empty()) files.insert(folder / code.waivers);
  if (point.target == Target::kOperator) {
    const fs::path package = folder / code.files.front();
    files.insert({package / "op_host", package / "op_kernel", package / "CMakeLists.txt",
                  package / "op_host/CMakeLists.txt", package / "op_kernel/CMakeLists.txt"});
    return files;
  }
  for (const std::string& file : code.files) files.insert(folder / file);
  for (const std::string& place : code.flags) {
    for (const std::string& library : code.flags) {
      if (!place.starts_with("-L") || !library.starts_with("-l")) continue;
      for (const char* extension : {".a", ".so"})
        files.insert(folder / place.substr(2) / ("lib" + library.substr(2) + extension));
    }
  }
  return files;
}

// Nothing for the system's files, aicsim's and generated ones.
std::optional<fs::path> AsUsersFile(const fs::path& path) {
  if (IsBelow(path.lexically_normal(), sim::InstallPrefix() / "include" / "aicsim"))
    return std::nullopt;
  std::error_code error;
  static const fs::path cache = fs::weakly_canonical(sim::CacheFolder(), error);
  const fs::path real = fs::weakly_canonical(path, error);
  if (IsBelow(real, "/usr/include") || IsBelow(real, "/usr/lib") || IsBelow(real, cache))
    return std::nullopt;
  // Links in the cache lead to an operator's files, but the cache may be deleted.
  return IsBelow(path, sim::CacheFolder()) ? real : path;
}

// A path without a file counts where one would hide a header of the user's.
Paths UsersFiles(const std::string& listed) {
  const Strings repeating = sim::Split(listed, std::string_view("\0", 1));
  const std::set<std::string> tried(repeating.begin(), repeating.end());
  Paths names;
  for (const std::string& path : tried) {
    if (IsFile(path) && AsUsersFile(path)) names.insert(fs::path(path).filename());
  }
  Paths files;
  for (const std::string& path : tried) {
    std::error_code absent;
    if (!names.contains(fs::path(path).filename()) || fs::is_directory(path, absent)) continue;
    if (const std::optional<fs::path> file = AsUsersFile(path)) files.insert(*file);
  }
  return files;
}

}  // namespace

std::string Digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>()(bytes));
}

bool IsFile(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

bool IsBelow(const fs::path& path, const fs::path& folder) {
  return path.native().starts_with((folder / "").native());
}

InputWatch::InputWatch(const Point& point) : start_(fs::file_time_type::clock::now()) {
  for (const fs::path& file : NamedFiles(point)) named_[file] = DigestOf(file);
  for (const fs::path& file : BuildFiles(point)) code_[file] = DigestOf(file);
}

// A time in the future is another machine's clock, and no edit.
bool InputWatch::HasChanged(const fs::path& file) const {
  std::error_code absent;
  const fs::file_time_type written = fs::last_write_time(file, absent);
  return written > start_ && written <= fs::file_time_type::clock::now();
}

Inputs InputWatch::Finish(const Inputs& opened) const {
  Inputs inputs = code_;
  // One that the program has written is its output.
  for (const auto& [file, digest] : named_) {
    if (!HasChanged(file)) inputs[file] = digest;
  }
  Paths read = UsersFiles(compiler_.Read());
  for (const auto& [file, unknown] : opened) read.insert(file);
  for (const fs::path& file : read) inputs[file] = HasChanged(file) ? "unknown" : DigestOf(file);
  return inputs;
}

std::optional<std::string> PresentFiles::FirstChanged(const Inputs& inputs) {
  for (const auto& [file, digest] : inputs) {
    const auto [present, is_new] = digests_.try_emplace(file);
    if (is_new) present->second = DigestOf(file);
    if (present->second != digest) return file;
  }
  return std::nullopt;
}

}  // namespace aicsim::sweep
