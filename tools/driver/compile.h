// One source to one object: its host code, and its kernels for each core that they run on.
#pragma once

#include <stdexcept>

#include "tools/driver/inputs.h"

namespace aicsim::driver {

// Holds finished diagnostics, which name the user's file and line.
class CompileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  Inputs inputs;  // What was read until then.
};

struct Compiled {
  std::string object;
  std::string warnings;
  Inputs inputs;
};

// `unit` must differ between any two sources of one program.
Compiled Compile(const std::string& source, const CompileOptions& options, const std::string& unit);

}  // namespace aicsim::driver
