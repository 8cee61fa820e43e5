#include "kernels/operator/package/shared_library.h"

#include "kernels/operator/package/generated_files.h"
#include "kernels/operator/package/opbase.h"
#include "sim/io/compiler.h"
#include "sim/io/user_text.h"

namespace aicsim::op {

namespace {

// Drops the generated sources from chains of includes, and names what a staged link leads to.
std::string WithOwnPaths(const std::string& errors) {
  const std::string cache = CachePlace("", "").parent_path() / "";
  Strings lines;
  for (std::string line : sim::Split(errors, "\n")) {
    if (const size_t start = line.find(cache); start != std::string::npos) {
      const size_t length = line.find(':', start + cache.size()) - start;
      const std::filesystem::path file = line.substr(start, length);
      if (file.parent_path() / "" == cache && line.starts_with("In file included")) continue;
      std::error_code absent;
      const std::string real = std::filesystem::canonical(file, absent);
      if (!absent) line.replace(start, length, real);
    }
    lines.push_back(line);
  }
  return sim::Join(lines, "\n");
}

}  // namespace

SharedLibrary CompileShared(const Layout& layout, Strings flags_and_sources, isa::Arch arch) {
  // Production code is written for other compilers, whose warnings are not clang's.
  flags_and_sources.insert(flags_and_sources.begin(),
                           {"-shared", "-Wl,-Bsymbolic", "-w", "-Wno-c++11-narrowing",
                            "-Wno-reserved-user-defined-literal", "-ferror-limit=3"});
  const Strings opbase = OpbaseIncludeFlags(layout, arch);
  flags_and_sources.insert(flags_and_sources.begin(), opbase.begin(), opbase.end());
  // Last, so that the user's macros win.
  flags_and_sources.insert(flags_and_sources.end(), layout.user_flags().begin(),
                           layout.user_flags().end());
  const sim::Mailbox errors;
  // The folder is part of the cache's key, which must not depend on where the user stands.
  auto file = sim::Compile(std::move(flags_and_sources), arch,
                           {.errors = errors.descriptor(), .folder = layout.folder()});
  return {std::move(file), WithOwnPaths(errors.Read())};
}

}  // namespace aicsim::op
