// Tensors and attributes as users type them. docs/operators.md lists the forms. Bad input throws
// InputError.
#pragma once

#include <string>

#include "kernels/operator/call.h"
#include "tools/operators/host_tensor.h"

namespace aicsim::operators {

// Whether this is a list of values with no type, such as "2,3,5".
bool IsBareList(std::string_view text);
HostTensor ParseList(std::string_view text, ge::DataType type);
// The type and the shape, where this gives those and no values.
std::optional<op::Tensor> ParseTypeAndShape(std::string_view text);
// A bare list becomes f64.
HostTensor ParseTensor(std::string_view text, uint64_t seed);

// Into the type that `value` has.
void ParseAttribute(const std::string& name, std::string_view text, op::AttributeValue& value);
// From "TYPE:VALUE", for one that the tiling reads and the definition does not list.
op::AttributeValue ParseTypedAttribute(const std::string& name, std::string_view text);
std::string TextOf(const op::AttributeValue& value);
const char* TypeOf(const op::AttributeValue& value);

}  // namespace aicsim::operators
