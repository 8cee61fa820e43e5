// The values of an integer input, during inference or tiling.
#pragma once

#include <optional>
#include <vector>

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "op_common/log/log.h"

namespace aicsim::op {
// Logs why where the tensor is absent, has no values or has another type.
std::optional<std::vector<int64_t>> IntegersOf(const gert::Tensor* tensor);
}  // namespace aicsim::op

namespace Ops::Base {

// The toolkit's header does this, and host code relies on it.
using namespace ge;

template <class Context, class T>
bool GetConstInt(const Context* context, int64_t inputIdx, T& value) {
  const auto values = aicsim::op::IntegersOf(context->GetInputTensor(inputIdx));
  if (!values || values->empty()) return false;
  value = static_cast<T>(values->front());
  return true;
}

// The tensor knows its type of integers.
template <class Integer = void>
bool GetValueToShape(const gert::Tensor* constTensor, gert::Shape& shape) {
  const auto values = aicsim::op::IntegersOf(constTensor);
  if (!values) return false;
  shape.SetDimNum(0);
  for (const int64_t length : *values) shape.AppendDim(length);
  return true;
}

template <class Context>
bool GetConstIntToShape(const Context* context, int64_t inputIdx, gert::Shape& shape) {
  return GetValueToShape(context->GetInputTensor(inputIdx), shape);
}

}  // namespace Ops::Base
