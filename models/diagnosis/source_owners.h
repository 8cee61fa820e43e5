// Whose code each frame of a call stack is, as far as the folders tell.
#pragma once

#include <vector>

#include "models/diagnosis/source_sites.h"

namespace aicsim::models {

// The nearest to the user first.
enum class Owner : uint8_t {
  kUser,     // The kernel's folder with its sub-folders, and other operators.
  kProject,  // What the project's kernels share, such as a "common" folder.
  kLibrary,  // Code from elsewhere.
};

// One for each frame.
std::vector<Owner> OwnersOf(const std::vector<SourceLine>& stack);

}  // namespace aicsim::models
