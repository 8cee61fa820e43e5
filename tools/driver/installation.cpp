#include "tools/driver/installation.h"

#include <clang/Basic/Version.h>

#include "tools/driver/files.h"

namespace aicsim::driver {
namespace {

constexpr const char* kOwnExecutable = "/proc/self/exe";

std::filesystem::path Prefix() {
  return std::filesystem::read_symlink(kOwnExecutable).parent_path().parent_path();
}

}  // namespace

std::filesystem::path IncludeRoot() { return Prefix() / "include/aicsim"; }

std::filesystem::path LibraryFile() { return Prefix() / "lib/libaicsim.so"; }

std::filesystem::path PlatformFolder() { return Prefix() / "share/aicsim/configs"; }

std::filesystem::path ToolkitFolder() { return Prefix() / "lib/aicsim/toolkit"; }

std::string LlvmTool(const std::string& name) { return AICSIM_LLVM_BIN "/" + name; }

const std::string& DriverIdentity() {
  static const std::string identity = Digest(Read(kOwnExecutable)) + clang::getClangFullVersion();
  return identity;
}

}  // namespace aicsim::driver
