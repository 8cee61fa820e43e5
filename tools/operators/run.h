// Runs an operator on tensors in host memory, for the command line and for Python.
#pragma once

#include <string>
#include <vector>

#include "kernels/operator/operator.h"
#include "sim/runtime/session.h"
#include "tools/operators/arguments.h"

namespace aicsim::operators {

struct Result {
  std::string name;  // Of the parameter.
  bool is_list = false;
  std::vector<HostTensor> tensors = {};

  std::string FileStem(size_t index) const {
    return is_list ? name + "_" + std::to_string(index) : name;
  }
};

// Each output in order, and then the inputs that the kernel changed. A timing-only run has none,
// and nor has one that a fault stopped; that is among the session's findings. Throws InputError.
std::vector<Result> RunOperator(op::Operator& package, std::vector<Argument> given,
                                sim::Session& session);

}  // namespace aicsim::operators
