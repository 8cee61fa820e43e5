// Parses the command line and runs the subcommand that it names.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>

#include "isa/errors.h"
#include "sim/io/install_paths.h"
#include "sim/io/log.h"
#include "sim/io/user_text.h"
#include "tools/cli/cc.h"
#include "tools/cli/command.h"

namespace aicsim::cli {
namespace {

CLI::Option* Declare(CLI::App& app, const Option& option) {
  return std::visit(
      [&]<class Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(option.name, *value, option.help);
        } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
          // Through a callback, since CLI11 would split a value such as "[a,b]". A named option
          // takes one value at a time, and leaves the positional arguments alone.
          const auto take = [value](const CLI::results_t& results) {
            *value = results;
            return true;
          };
          CLI::Option* list = app.add_option(option.name, take, option.help)->type_name("TEXT");
          list->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
          return option.name.starts_with('-') ? list : list->expected(0, -1)->allow_extra_args();
        } else {
          return app.add_option(option.name, *value, option.help);
        }
      },
      option.value);
}

int Main(std::vector<std::string> arguments) {
  CLI::App app("A cycle-approximate simulator of Ascend AI Cores.", "aicsim");
  app.set_version_flag("--version", std::string("aicsim ") + sim::Version());
  app.require_subcommand(1);
  app.add_subcommand("cc", "Compile Ascend C, with the usual compiler flags");
  std::vector<std::string> names = {"cc"};
  std::string log_level;
  std::ranges::sort(Commands(), {}, &CommandEntry::name);
  for (const CommandEntry& entry : Commands()) {
    names.push_back(entry.name);
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
    for (const Option& option : entry.command->Options()) {
      Declare(*subcommand, option)->required(option.required);
    }
    subcommand->add_option("--log-level", log_level,
                           "error, warning (default), info, debug, or trace for each instruction");
  }
  if (arguments.empty()) {
    std::fputs(app.help().c_str(), stderr);
    return sim::kExitBadInput;
  }
  if (arguments.front() == "help") arguments.front() = "--help";
  if (!arguments.front().starts_with('-')) {
    arguments.front() = names[sim::FindName("command", arguments.front(), names)];
  }
  if (arguments.front() == "cc") RunCc({arguments.begin() + 1, arguments.end()});
  const auto dashes = std::ranges::find(arguments, "--");
  const std::vector<std::string> trailing(dashes + (dashes != arguments.end()), arguments.end());
  try {
    app.parse(std::vector<std::string>(std::make_reverse_iterator(dashes), arguments.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + " (see --help)");
  }
  // Also without the option, so that a bad level in the environment is refused before any work.
  sim::ExportLogLevel(log_level.empty() ? Name(sim::CurrentLogLevel()) : log_level);
  const std::string name = app.get_subcommands().front()->get_name();
  Command& command = *std::ranges::find(Commands(), name, &CommandEntry::name)->command;
  command.trailing = trailing;
  return command.Run();
}

}  // namespace
}  // namespace aicsim::cli

int main(int argc, char** argv) {
  try {
    const int status = aicsim::cli::Main({argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) throw aicsim::InputError("cannot write to standard output");
    return status;
  } catch (const aicsim::KernelFault& fault) {
    std::fprintf(stderr, "aicsim: error: %s\n", fault.what());
    return aicsim::sim::kExitFault;
  } catch (const std::bad_alloc&) {
    std::fputs("aicsim: error: the host is out of memory\n", stderr);
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "aicsim: error: %s\n", error.what());
  }
  return aicsim::sim::kExitBadInput;
}
