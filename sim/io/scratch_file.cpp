#include "sim/io/scratch_file.h"

#include <fmt/core.h>

#include <random>

namespace aicsim::sim {
namespace {

constexpr const char* kPrefix = ".aicsim-";

}  // namespace

std::string ScratchName() {
  std::random_device random;
  return fmt::format("{}{:08x}{:08x}", kPrefix, random(), random());
}

bool IsScratchName(const std::string& name) { return name.starts_with(kPrefix); }

ScratchFile::ScratchFile() {
  std::error_code no_folder;  // The working folder then serves.
  path_ = std::filesystem::temp_directory_path(no_folder) / ScratchName();
}

ScratchFile::~ScratchFile() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace aicsim::sim
