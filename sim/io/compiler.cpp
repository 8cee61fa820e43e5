#include "sim/io/compiler.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include "sim/io/install_paths.h"
#include "sim/io/user_text.h"

namespace aicsim::sim {
namespace {

std::string CompilerPath() { return (InstallPrefix() / "bin" / "aicsim-cc").string(); }

}  // namespace

void BecomeCompiler(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), CompilerPath());
  Become(arguments);
}

std::optional<std::string> Compile(std::vector<std::string> flags_and_sources, isa::Arch arch,
                                   ChildOptions options) {
  flags_and_sources.insert(
      flags_and_sources.begin(),
      {CompilerPath(), "--cached", fmt::format("--npu-arch=dav-{}", isa::Index(arch))});
  const Mailbox output;
  options.output = output.descriptor();
  const int status = RunChild(flags_and_sources, options);
  if (WIFSIGNALED(status)) throw InputError("the compiler " + Ending(status));
  if (status != 0) return std::nullopt;
  return std::string(Trim(output.Read()));
}

}  // namespace aicsim::sim
