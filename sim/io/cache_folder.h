// Where compiled code and generated sources are kept between runs.
#pragma once

#include <filesystem>

namespace aicsim::sim {

// AICSIM_CACHE_DIR, or "aicsim" in the user's cache folder. It may not exist yet. Throws
// InputError.
std::filesystem::path CacheFolder();

}  // namespace aicsim::sim
