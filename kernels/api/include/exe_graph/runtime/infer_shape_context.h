// What the functions that infer an operator's outputs get.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
 public:
  explicit InferShapeContext(ComputeNodeInfo& node);

  const Shape* GetInputShape(size_t index) const;
  AICSIM_INPUTS_BY_PARAMETER(const Shape*, Shape)
  Shape* GetOutputShape(size_t index);

  // Null where the function never asked for it, since an empty shape is a scalar's.
  const Shape* InferredShape(size_t index) const;

 private:
  std::vector<bool> asked_;
};

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  // DT_UNDEFINED for a tensor that the call lacks.
  ge::DataType GetInputDataType(size_t index) const;
  AICSIM_INPUTS_BY_PARAMETER(ge::DataType, DataType)
  ge::DataType GetOutputDataType(size_t index) const;
  ge::graphStatus SetOutputDataType(size_t index, ge::DataType datatype);
};

using TensorRange = Range<Tensor>;

// Asked where an output's shape depends on what the kernel computes. The inputs are known.
class InferShapeRangeContext : public ExtendedKernelContext {
 public:
  explicit InferShapeRangeContext(ComputeNodeInfo& node);
  InferShapeRangeContext(const InferShapeRangeContext&) = delete;

  const Range<Shape>* GetInputShapeRange(size_t index) const;
  AICSIM_INPUTS_BY_PARAMETER(const Range<Shape>*, ShapeRange)
  const TensorRange* GetInputTensorRange(size_t index) const;
  AICSIM_INPUTS_BY_PARAMETER(const TensorRange*, TensorRange)
  Range<Shape>* GetOutputShapeRange(size_t index);

 private:
  std::vector<Range<Shape>> input_shapes_;
  std::vector<TensorRange> input_tensors_;
  std::vector<Shape> bounds_;
  std::vector<Range<Shape>> outputs_;
};

}  // namespace gert
