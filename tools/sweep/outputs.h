// The outputs of points, kept so that points with equal inputs can be compared.
#pragma once

#include <filesystem>
#include <string_view>

#include "tools/sweep/results.h"

namespace aicsim::sweep {

inline std::filesystem::path OutputsFolder(const std::filesystem::path& results_folder) {
  return std::filesystem::absolute(results_folder) / "outputs";
}

// Adds the digest. Equal bytes share a file, and an empty `folder` saves none. Throws InputError.
Output Save(Output output, std::string_view bytes, const std::filesystem::path& folder);
bool IsSaved(const Output& output, const std::filesystem::path& folder);

// Among the "ok" points with equal inputs, the references must agree, or all are "disputed". A
// point that differs from them is "wrong". Numbers decide nothing, since most tiles may share a
// mistake.
void CompareOutputs(const Plan& plan, Results& results, const std::filesystem::path& folder);

}  // namespace aicsim::sweep
