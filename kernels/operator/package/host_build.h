// Builds the host code that one operator needs. The vendor links all of a library's together; this
// starts from the operator's own sources, and adds those that define what they lack.
#pragma once

#include <map>

#include "kernels/operator/package/layout.h"

namespace aicsim::op {

struct HostLibrary {
  std::filesystem::path file;
  std::map<std::string, std::string> left_out = {};  // Sources that do not compile, and why.
};

// `type` may be empty, where the text does not tell it. Throws InputError.
HostLibrary BuildHostLibrary(const Layout& layout, const std::string& type, isa::Arch arch);

// What the library calls in place of a function that it lacks. Throws InputError.
void CallMissing(const char* symbol);

}  // namespace aicsim::op
