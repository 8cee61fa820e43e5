// Whose fault it is: the user's input, or the kernel. A broken invariant is a std::logic_error.
#pragma once

#include <stdexcept>
#include <string>

#include "isa/fault_kind.h"

namespace aicsim {

// Bad usage, configuration or file. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The kernel did something that it cannot go on from. Exit status 3.
class KernelFault : public std::runtime_error {
 public:
  KernelFault(isa::FaultKind kind, const std::string& message)
      : std::runtime_error(message), kind_(kind) {}
  isa::FaultKind kind() const { return kind_; }

 private:
  isa::FaultKind kind_;
};

}  // namespace aicsim
