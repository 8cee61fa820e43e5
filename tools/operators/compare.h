// Compares a tensor with what is expected of it.
#pragma once

#include <optional>
#include <string>

#include "sim/runtime/session.h"
#include "tools/operators/host_tensor.h"

namespace aicsim::operators {

// The defaults follow the tensor's type.
struct Tolerance {
  std::optional<double> rtol;
  std::optional<double> atol;
};

// Errors are relative to the value, or to the tensor's typical value where terms have cancelled.
// Messages call `expected` by `reference`.
sim::Check Compare(const std::string& name, const HostTensor& actual, const HostTensor& expected,
                   const Tolerance& tolerance, const char* reference);

}  // namespace aicsim::operators
