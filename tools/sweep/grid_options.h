// A grid on the command line, as the settings that a sweep file would have.
#pragma once

#include "tools/cli/compiler_options.h"
#include "tools/sweep/plan.h"

namespace aicsim::sweep {

struct GridOptions {
  std::vector<cli::Option> Options();
  // `arguments` are the program's own. Throws InputError.
  Description Describe(const Strings& arguments) const;
  // Empty unless the target is one.
  std::string SweepFile() const;
  // Whether any option is given that only grids have.
  bool HasGridOptions() const;

  Strings targets;
  sim::SessionOptions session;
  cli::CompilerOptions compiler;
  std::string start;
  std::string op;
  std::string timeout;
  std::string compare;
  Strings choose;
  Strings each;
  Strings together;
  Strings reference;
  bool no_check = false;
};

}  // namespace aicsim::sweep
