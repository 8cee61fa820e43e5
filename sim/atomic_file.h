// Writes a file so that readers see the old one or the whole new one, never a part.
#pragma once

#include <filesystem>
#include <string_view>

namespace aicsim::sim {

// Makes missing folders. Every failure throws InputError, naming the file and the cause.
// Without Commit, nothing changes on disk.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  // Unbuffered: pass large pieces.
  void Write(std::string_view bytes);
  void Commit();

 private:
  [[noreturn]] void Fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // Empty for a pipe or device, which is written in place.
  bool draft_has_name_ = false;
  int descriptor_ = -1;
};

void WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace aicsim::sim
