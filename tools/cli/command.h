// A subcommand of aicsim. Any tools/<name>/*_command.cpp is built into the program, and linked with
// the target aicsim_<name> if tools/<name>/CMakeLists.txt defines one.
#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "sim/runtime/session.h"

namespace aicsim::cli {

// Plain data, so that only main.cpp pays for compiling the parser.
struct Option {
  // "--name" or "-n,--name"; without a dash, a positional argument.
  std::string name;
  // A bool is a flag. A vector takes a repeated option, or all remaining positional arguments.
  std::variant<bool*, int*, double*, std::string*, std::vector<std::string>*> value;
  std::string help;
  bool required = false;
};

class Command {
 public:
  virtual ~Command() = default;

  virtual std::vector<Option> Options() = 0;
  // Returns the exit status. An InputError is printed and gives status 2.
  virtual int Run() = 0;

  std::vector<std::string> trailing;  // What followed "--".
};

// --platform and --set.
std::vector<Option> PlatformOptions(sim::SessionOptions& options);

struct CommandEntry {
  std::string name;
  std::string summary;
  std::shared_ptr<Command> command;
};

std::vector<CommandEntry>& Commands();

// At namespace scope: const bool kRegistered = Register<TuneCommand>("tune", "Search tilings");
template <class Derived>
bool Register(const char* name, const char* summary) {
  Commands().push_back({name, summary, std::make_shared<Derived>()});
  return true;
}

}  // namespace aicsim::cli
