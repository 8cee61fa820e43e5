// A function's arguments, as a call of the operator. Failures throw InputError.
#pragma once

#include <span>

#include "kernels/operator/aclnn/entry.h"
#include "kernels/operator/aclnn/view.h"
#include "kernels/operator/call.h"

namespace aicsim::aclnn {

// A tensor as it was when the executor was made; the program may destroy it afterwards.
struct Bound {
  std::string name;
  View view;
  const aclTensor* handle = nullptr;   // Null for a scalar or an array,
  std::vector<std::byte> values = {};  // whose values these are.
  bool is_written = false;
};

struct Binding {
  using Places = std::vector<size_t>;  // In `tensors`. One that is computed in place is there once.

  std::vector<Bound> tensors;
  std::vector<Places> inputs;
  std::vector<Places> outputs;
  std::vector<op::AttributeValue> attributes;
};

Binding Bind(const op::Definition& definition, Variant variant,
             std::span<const Argument> arguments);

// `addresses` has one for each of the binding's tensors.
op::Call CallOf(const op::Definition& definition, const Binding& binding,
                const std::vector<void*>& addresses);

}  // namespace aicsim::aclnn
