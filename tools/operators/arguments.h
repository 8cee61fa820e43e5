// What a user gives an operator, sorted by the names in its definition. Bad input throws
// InputError.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "kernels/operator/call.h"
#include "tools/operators/host_tensor.h"

namespace aicsim::operators {

// A list of tensors repeats its key.
struct Argument {
  std::string key;
  std::variant<std::string, HostTensor> value;
};

// From "key=value".
Argument ParseArgument(const std::string& assignment);

struct Arguments {
  Arguments(const op::Definition& definition, std::vector<Argument> given);

  // These two follow the definition's order.
  std::vector<std::vector<HostTensor>> inputs;
  std::vector<std::vector<HostTensor>> expected;
  // It points into `inputs`. Outputs are left to inference, but for those whose type and shape are
  // given.
  op::Call call;
  std::optional<double> rtol;
  std::optional<double> atol;
};

// A table of the keys, and one of the combinations of types.
std::string DescribeKeys(const op::Definition& definition);

}  // namespace aicsim::operators
