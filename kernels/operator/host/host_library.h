// Loads a shared library of host code.
#pragma once

#include <filesystem>

#include "kernels/operator/host/registry.h"

namespace aicsim::op {

// What it registers. A library is loaded once and for good, and its symbols stay its own.
const Registry& LoadHostLibrary(const std::filesystem::path& library);

// Whether this thread is running the initialisers of one.
bool IsLoadingHostLibrary();

}  // namespace aicsim::op
