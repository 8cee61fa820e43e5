#include "sim/io/cache_folder.h"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

#include "isa/errors.h"

namespace aicsim::sim {

std::filesystem::path CacheFolder() {
  for (const auto& [variable, below] : {std::pair("AICSIM_CACHE_DIR", ""),
                                        {"XDG_CACHE_HOME", "/aicsim"},
                                        {"HOME", "/.cache/aicsim"}}) {
    const char* value = std::getenv(variable);
    if (value && *value) return std::filesystem::absolute(std::string(value) + below);
  }
  const passwd* user = getpwuid(getuid());
  if (!user) throw InputError("there is no home folder to keep a cache in; set AICSIM_CACHE_DIR");
  return std::filesystem::path(user->pw_dir) / ".cache/aicsim";
}

}  // namespace aicsim::sim
