// The files that a program opens by names of its own, such as ./input/x.bin and ./output/z.bin.
#pragma once

#include <filesystem>
#include <set>
#include <thread>
#include <vector>

namespace aicsim::sweep {

// Follows the programs that this process starts, and theirs. Points share their working folder, so
// the first change to a file waits for a lock on it, which is held until the watch is destroyed.
class FileWatch {
 public:
  FileWatch();
  FileWatch(const FileWatch&) = delete;
  ~FileWatch();

  struct Files {
    std::set<std::filesystem::path> read;        // And not written.
    std::vector<std::filesystem::path> written;  // In the order of their first change.
  };
  // Once the program has ended. Only files that still exist.
  Files Finish();

 private:
  void Serve();
  void Note(const std::filesystem::path& path, bool changes_file);
  bool IsUsers(const std::filesystem::path& path) const;

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> own_folders_;
  int folder_lock_;
  int hook_;
  int socket_;
  Files files_;
  std::thread server_;
};

}  // namespace aicsim::sweep
