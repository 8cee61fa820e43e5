#include "kernels/operator/package/shared_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "sim/io/compiler.h"

namespace aicsim::op {
namespace {

// A qualifier puts the look-up of a member off until instantiation. Returns whether any is new.
bool DeferMissingMembers(const std::string& errors, Strings& flags) {
  static const std::regex kMissing(R"(error: no member named '(\w+)' in '\w+<)");
  const size_t before = flags.size();
  for (std::sregex_iterator each(errors.begin(), errors.end(), kMissing), end; each != end;
       ++each) {
    const std::string name = each->str(1);
    const std::string flag =
        fmt::format("-D{0}=::std::remove_pointer<decltype(this)>::type::{0}", name);
    if (errors.find("this->" + name) != std::string::npos && std::ranges::count(flags, flag) == 0)
      flags.push_back(flag);
  }
  return flags.size() != before;
}

}  // namespace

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

SharedLibrary CompileKernel(const Layout& layout, Strings flags_and_sources, isa::Arch arch) {
  SharedLibrary library;
  do {
    library = CompileShared(layout, flags_and_sources, arch);
  } while (!library.file && DeferMissingMembers(library.errors, flags_and_sources));
  return library;
}

}  // namespace aicsim::op
