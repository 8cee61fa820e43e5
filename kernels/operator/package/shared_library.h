// Compiles an operator's sources into a shared library in the driver's cache.
#pragma once

#include <optional>

#include "isa/target.h"
#include "kernels/operator/package/layout.h"

namespace aicsim::op {

struct SharedLibrary {
  std::optional<std::string> file;
  std::string errors;
};

SharedLibrary CompileShared(const Layout& layout, Strings flags_and_sources, isa::Arch arch);

}  // namespace aicsim::op
