#include "tools/cli/cc.h"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/operator/program_arguments.h"
#include "sim/io/compiler.h"
#include "sim/io/user_text.h"
#include "sim/runtime/session_environment.h"

namespace aicsim::cli {
namespace {

// That of the environment, unless --npu-arch asks for another architecture.
models::Platform PlatformFor(const std::vector<std::string>& arguments) {
  const auto is_asked_for = [&](const models::Platform& platform) {
    return std::ranges::any_of(arguments, [&](const std::string& argument) {
      return sim::Lower(argument).ends_with(fmt::format("dav-{}", platform.architecture));
    });
  };
  const sim::SessionOptions options = sim::OptionsFromEnvironment();
  models::Platform chosen = sim::LoadPlatform(options.platform, options.overrides);
  if (is_asked_for(chosen)) return chosen;
  for (const std::string& name : sim::ShippedPlatforms()) {
    if (models::Platform other = sim::LoadPlatform(name); is_asked_for(other)) return other;
  }
  return chosen;
}

}  // namespace

void RunCc(const std::vector<std::string>& arguments) {
  sim::BecomeCompiler(op::ProgramArguments(arguments, [&] { return PlatformFor(arguments); }));
}

}  // namespace aicsim::cli
