#include "tools/driver/origins.h"

#include <llvm/IR/DebugInfoMetadata.h>

#include "tools/driver/installation.h"

namespace aicsim::driver {
namespace {

namespace fs = std::filesystem;

std::string RealPath(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored);
}

fs::path Spelling(const llvm::DIFile& file) {
  return fs::path(file.getDirectory().str()) / file.getFilename().str();
}

}  // namespace

std::string PathOf(const llvm::DIFile& file) {
  // Where ".." leads depends on links, as do the includes between operators.
  const fs::path path = Spelling(file);
  const bool climbs = path.is_absolute() && path.native().find("/../") != std::string::npos;
  return climbs ? RealPath(path) : path.lexically_normal().string();
}

Origins::Origins(const Strings& system_folders, PrefixMap prefix_map)
    : prefix_map_(std::move(prefix_map)) {
  const auto add = [&](const fs::path& folder, Origin origin) {
    if (fs::is_directory(folder)) folders_.emplace_back(RealPath(folder) + "/", origin);
  };
  // These are kernels like any user's.
  for (const char* name : {"kernels/builtin", "kernels/gemm"}) {
    add(IncludeRoot() / name, Origin::kUser);
  }
  for (const char* name : kHeaderFolders) add(IncludeRoot() / name, Origin::kAicsim);
  for (const std::string& folder : system_folders) add(folder, Origin::kSystem);
}

Origin Origins::Of(const llvm::DIFile& file) {
  const auto [known, is_new] = known_.try_emplace(&file, Origin::kUser);
  if (is_new) known->second = Of(prefix_map_.Unmap(Spelling(file)));
  return known->second;
}

Origin Origins::Of(const std::string& path) const {
  const std::string real = RealPath(path);
  const auto folder =
      llvm::find_if(folders_, [&](const auto& entry) { return real.starts_with(entry.first); });
  return folder != folders_.end() ? folder->second : Origin::kUser;
}

}  // namespace aicsim::driver
