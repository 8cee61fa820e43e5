// Writes a file so that readers see the old one or the whole new one, never a part.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

namespace aicsim::sim {

class DraftFile;

// Makes missing folders. Every failure throws InputError, naming the file and the cause.
// Without Commit, no file changes.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  ~AtomicFile();

  // Unbuffered: pass large pieces.
  void Write(std::string_view bytes);
  void Commit();

 private:
  std::unique_ptr<DraftFile> draft_;
};

void WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes);

// Fails now rather than after a long run.
void RequireWritable(const std::filesystem::path& path);

// Only where there is a file, so that an earlier verdict cannot outlast a run that gives none.
void ReplaceEarlierFile(const std::filesystem::path& path, std::string_view bytes);

// Files that belong together. While a group lives, what its thread commits waits for the group's
// Commit, so that a failure in the last file leaves the earlier versions of all.
class AtomicFileGroup {
 public:
  AtomicFileGroup();
  ~AtomicFileGroup();

  void Commit();

 private:
  friend class AtomicFile;

  std::vector<std::unique_ptr<DraftFile>> drafts_;
};

}  // namespace aicsim::sim
