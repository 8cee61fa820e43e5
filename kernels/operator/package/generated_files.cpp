#include "kernels/operator/package/generated_files.h"

#include <fmt/core.h>

#include "kernels/operator/package/source_text.h"
#include "sim/io/atomic_file.h"
#include "sim/io/cache_folder.h"

namespace aicsim::op {

std::filesystem::path CachePlace(std::string_view kind, std::string_view key) {
  return sim::CacheFolder() / "operators" /
         fmt::format("{}-{:016x}", kind, std::hash<std::string_view>()(key));
}

std::filesystem::path GeneratedSource(std::string_view kind, std::string_view text) {
  const std::filesystem::path file = CachePlace(kind, text).concat(".cpp");
  if (TextOf(file) != text) sim::WriteFileAtomically(file, text);
  return file;
}

}  // namespace aicsim::op
