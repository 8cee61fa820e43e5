// Names for files that are only needed for a while.
#pragma once

#include <filesystem>
#include <string>

namespace aicsim::sim {

// Hidden, and different each time.
std::string ScratchName();
bool IsScratchName(const std::string& name);

// Only a name until something writes the file, so that an interrupt leaves nothing behind.
class ScratchFile {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ~ScratchFile();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace aicsim::sim
