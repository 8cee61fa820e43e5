#include "sim/io/install_paths.h"

#include <dlfcn.h>

namespace aicsim::sim {
namespace {

std::filesystem::path FindPrefix() {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&FindPrefix), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
}

}  // namespace

const std::filesystem::path& InstallPrefix() {
  static const std::filesystem::path prefix = FindPrefix();
  return prefix;
}

const char* Version() { return AICSIM_VERSION; }

}  // namespace aicsim::sim
