#include "tools/cli/command.h"

namespace aicsim::cli {

std::vector<Option> PlatformOptions(sim::SessionOptions& options) {
  return {{"--platform", &options.platform,
           "A shipped platform or a YAML file (default " + options.platform + ")"},
          {"--set", &options.overrides, "Override a platform key, as key=value; may be repeated"}};
}

std::vector<CommandEntry>& Commands() {
  static std::vector<CommandEntry> commands;
  return commands;
}

}  // namespace aicsim::cli
