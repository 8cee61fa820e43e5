// What an operator's CMake files and its library's ascendc_config.json say about it. They are read,
// and not run.
#pragma once

#include "kernels/operator/package/source_text.h"

namespace aicsim::op {

// The folders that this one says it needs, by name or by path from the library's root.
Strings DeclaredDependencies(const std::filesystem::path& folder);

struct KernelOptions {
  Strings flags = {};     // For the driver.
  std::string file = {};  // Under op_kernel, if one is named.
};

struct KernelRequest {
  std::filesystem::path folder;
  std::filesystem::path root;  // Of the library, or empty.
  std::string type;
  Strings other_types;       // That the folder defines.
  std::string compute_unit;  // Such as "ascend910b".
};

KernelOptions DeclaredKernelOptions(const KernelRequest& request);

// Those of the kernel's unit tests in `tests`: the ones for this chip, or else the first.
Strings DeclaredTestFlags(const std::filesystem::path& folder, const std::filesystem::path& tests,
                          const std::string& compute_unit);

}  // namespace aicsim::op
