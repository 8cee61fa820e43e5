// The shape of a reduction over some axes, which may count from the end.
#pragma once

#include <vector>

#include "exe_graph/runtime/infer_shape_context.h"
#include "op_common/log/log.h"
#include "op_common/op_host/util/shape_util.h"

namespace aicsim::op {
ge::graphStatus ReduceShape(gert::Shape shape, const std::vector<int64_t>& axes, bool keep,
                            gert::Shape& result);
}

namespace Ops::Base {

template <class T>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* xShape, const T* axesDims,
                                       int32_t axesSize, gert::Shape* outputShape) {
  return aicsim::op::ReduceShape(*xShape, {axesDims, axesDims + axesSize}, true, *outputShape);
}

template <class T>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* xShape, const T* axesDims,
                                          int32_t axesSize, gert::Shape* outputShape) {
  return aicsim::op::ReduceShape(*xShape, {axesDims, axesDims + axesSize}, false, *outputShape);
}

template <class T>
ge::graphStatus ReduceDims(const gert::Shape* xShape, const gert::Tensor* axesTensor,
                           int32_t axesSize, bool keepDims, gert::Shape* outputShape) {
  const T* axes = axesTensor->GetData<T>();
  return aicsim::op::ReduceShape(*xShape, {axes, axes + axesSize}, keepDims, *outputShape);
}

// The second input has the axes, and the first attribute says whether to keep them.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);

}  // namespace Ops::Base
