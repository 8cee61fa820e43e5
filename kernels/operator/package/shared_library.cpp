#include "kernels/operator/package/shared_library.h"

#include "sim/io/compiler.h"

namespace aicsim::op {

SharedLibrary CompileShared(const Layout& layout, Strings flags_and_sources, isa::Arch arch) {
  // Production code is written for other compilers, whose warnings are not clang's.
  flags_and_sources.insert(flags_and_sources.begin(),
                           {"-shared", "-Wl,-Bsymbolic", "-w", "-Wno-c++11-narrowing",
                            "-Wno-reserved-user-defined-literal", "-ferror-limit=3"});
  const sim::Mailbox errors;
  // The folder is part of the cache's key, which must not depend on where the user stands.
  auto file = sim::Compile(std::move(flags_and_sources), arch,
                           {.errors = errors.descriptor(), .folder = layout.folder()});
  return {std::move(file), errors.Read()};
}

}  // namespace aicsim::op
