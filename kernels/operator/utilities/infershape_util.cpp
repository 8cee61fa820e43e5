#include <algorithm>

#include "op_common/op_host/infershape_broadcast_util.h"
#include "op_common/op_host/infershape_elewise_util.h"
#include "op_common/op_host/infershape_reduce_util.h"
#include "op_common/op_host/util/const_util.h"

ge::graphStatus aicsim::op::ReduceShape(gert::Shape shape, const std::vector<int64_t>& axes,
                                        bool keep, gert::Shape& result) {
  result = shape;
  if (Ops::Base::IsUnknownRank(shape)) return ge::GRAPH_SUCCESS;
  const int64_t rank = shape.GetDimNum();
  for (const int64_t axis : axes) {
    if (Ops::Base::CheckAxisBounds(std::max<int64_t>(rank, 1), axis)) continue;
    LogText(DLOG_ERROR, {}, Ops::Base::ToString(shape) + " has no axis " + std::to_string(axis));
    return ge::GRAPH_FAILED;
  }
  result.SetDimNum(0);
  for (int64_t axis = 0; axis < rank; ++axis) {
    const bool reduced = std::ranges::count(axes, axis) + std::ranges::count(axes, axis - rank) > 0;
    if (!reduced || keep) result.AppendDim(reduced ? 1 : shape[axis]);
  }
  return ge::GRAPH_SUCCESS;
}

namespace Ops::Base {

bool BroadcastShape(const std::vector<const gert::Shape*>& inShapes, gert::Shape* outShape) {
  size_t rank = 0;
  for (const gert::Shape* shape : inShapes) {
    if (IsUnknownRank(*shape)) {
      SetUnknownRank(*outShape);
      return true;
    }
    rank = std::max(rank, shape->GetDimNum());
  }
  gert::Shape result;
  for (size_t from_end = rank; from_end > 0; --from_end) {
    int64_t length = 1;
    for (const gert::Shape* shape : inShapes) {
      const int64_t own =
          from_end > shape->GetDimNum() ? 1 : (*shape)[shape->GetDimNum() - from_end];
      if (length == 1 || (length == UNKNOWN_DIM && own != 1)) length = own;
      if (own == length || own == 1 || own == UNKNOWN_DIM) continue;
      aicsim::op::LogText(DLOG_ERROR, {}, "the shapes " + ToString(inShapes) + " do not broadcast");
      return false;
    }
    result.AppendDim(length);
  }
  *outShape = result;
  return !inShapes.empty();
}

bool BroadcastShape(const gert::Shape* in1Shape, const gert::Shape* in2Shape,
                    gert::Shape* outShape) {
  return BroadcastShape({in1Shape, in2Shape}, outShape);
}

graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputNum) {
  std::vector<const gert::Shape*> inputs;
  for (size_t i = 0; i < inputNum; ++i) {
    OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(i));
    inputs.push_back(context->GetInputShape(i));
  }
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetOutputShape(0));
  return BroadcastShape(inputs, context->GetOutputShape(0)) ? GRAPH_SUCCESS : GRAPH_FAILED;
}

graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 2);
}

graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, 1);
}

graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  gert::Shape* output = context->GetOutputShape(0);
  const bool* keep_dims = context->GetAttrs()->GetAttrPointer<bool>(0);
  OP_CHECK_NULL_WITH_CONTEXT(context, input);
  OP_CHECK_NULL_WITH_CONTEXT(context, output);
  OP_CHECK_NULL_WITH_CONTEXT(context, keep_dims);
  const auto axes = aicsim::op::IntegersOf(context->GetInputTensor(1));
  return axes ? aicsim::op::ReduceShape(*input, *axes, *keep_dims, *output) : GRAPH_FAILED;
}

}  // namespace Ops::Base
