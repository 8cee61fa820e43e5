// Whole files, their paths and their digests. Failures throw InputError.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aicsim::driver {

using Strings = std::vector<std::string>;

std::optional<std::string> TryRead(const std::string& path);
std::string Read(const std::string& path);
// Readers see the old file or the new one, never a part. "-" is standard output.
void Write(const std::string& path, std::string_view bytes);

// 128 bits, in hexadecimal.
std::string Digest(std::string_view bytes);
std::string Digest(const Strings& fields);

// One -ffile-prefix-map=from=to. Empty, it changes nothing.
struct PrefixMap {
  std::string from;
  std::string to;

  // The real path of a file that debug information names.
  std::string Unmap(const std::string& path) const;
  // A flag or path in a form that is the same wherever `from` lies, and back.
  std::string Portable(std::string text) const;
  std::string Local(std::string text) const;
};

// A new folder that goes, with its contents, when this does.
class ScratchFolder {
 public:
  explicit ScratchFolder(const std::filesystem::path& parent = {});
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string File(const std::string& name) const { return path_ / name; }
  // Writes each object to a file of its own, and returns the paths.
  Strings AddObjects(const Strings& objects) const;

 private:
  std::filesystem::path path_;
};

}  // namespace aicsim::driver
