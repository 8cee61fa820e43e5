// The bodies behind exe_graph/runtime/.
#include <utility>

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"

namespace {

// More than any launch's arguments can hold on a board.
constexpr size_t kTilingCapacity = size_t{128} << 10;

template <class Elements>
auto* ElementAt(Elements& elements, size_t index) {
  return index < elements.size() ? &elements[index] : nullptr;
}

const gert::StorageShape* ShapeOf(const gert::Tensor* tensor) {
  return tensor != nullptr ? &tensor->GetShape() : nullptr;
}

ge::DataType TypeOf(const gert::Tensor* tensor) {
  return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
}

}  // namespace

namespace aicsim::op {

const gert::AnchorInstanceInfo* Ports::Parameter(size_t ir_index) const {
  return ElementAt(parameters, ir_index);
}

size_t Ports::IndexOf(size_t ir_index, size_t relative_index) const {
  const gert::AnchorInstanceInfo* parameter = Parameter(ir_index);
  if (parameter == nullptr || relative_index >= parameter->GetInstanceNum()) return SIZE_MAX;
  return parameter->GetInstanceStart() + relative_index;
}

const gert::Tensor* Ports::At(size_t index) const {
  return index < tensors.size() && tensors[index].IsExist() ? &tensors[index] : nullptr;
}

const gert::CompileTimeTensorDesc* Ports::DescAt(size_t index) const {
  return ElementAt(tensors, index);
}

}  // namespace aicsim::op

namespace gert {

bool Shape::operator==(const Shape& other) const {
  return std::equal(lengths_, lengths_ + rank_, other.lengths_, other.lengths_ + other.rank_);
}

int64_t Shape::GetShapeSize() const {
  int64_t size = 1;
  for (size_t i = 0; i < rank_; ++i) {
    if (ge::MulOverflow(size, GetDim(i), size)) return kInvalidDimValue;
  }
  return size;
}

void Shape::SetDim(size_t idx, int64_t dim_value) {
  if (idx >= kMaxDimNum) return;
  lengths_[idx] = dim_value;
  rank_ = std::max(rank_, idx);
}

Shape& Shape::AppendDim(int64_t value) {
  if (rank_ < kMaxDimNum) lengths_[rank_++] = value;
  return *this;
}

Tensor::Tensor(const gert::StorageShape& storage_shape, const StorageFormat& storage_format,
               TensorPlacement placement, ge::DataType data_type, TensorAddress addr)
    : StorageShape(storage_shape), placement_(placement), address_(addr) {
  SetDataType(data_type);
  MutableFormat() = storage_format;
}

InferShapeContext::InferShapeContext(ComputeNodeInfo& node)
    : ExtendedKernelContext(node), asked_(node.GetOutputsNum()) {}

const Shape* InferShapeContext::GetInputShape(size_t index) const {
  const Tensor* tensor = GetInputTensor(index);
  return tensor != nullptr ? &tensor->GetOriginShape() : nullptr;
}

Shape* InferShapeContext::GetOutputShape(size_t index) {
  if (index >= asked_.size()) return nullptr;
  asked_[index] = true;
  return &node_->outputs.tensors[index].MutableOriginShape();
}

const Shape* InferShapeContext::InferredShape(size_t index) const {
  return asked_[index] ? &node_->outputs.tensors[index].GetOriginShape() : nullptr;
}

ge::DataType InferDataTypeContext::GetInputDataType(size_t index) const {
  return TypeOf(GetInputTensor(index));
}

ge::DataType InferDataTypeContext::GetOutputDataType(size_t index) const {
  return TypeOf(node_->outputs.At(index));
}

ge::graphStatus InferDataTypeContext::SetOutputDataType(size_t index, ge::DataType datatype) {
  Tensor* tensor = ElementAt(node_->outputs.tensors, index);
  if (tensor == nullptr) return ge::GRAPH_FAILED;
  tensor->SetDataType(datatype);
  return ge::GRAPH_SUCCESS;
}

InferShapeRangeContext::InferShapeRangeContext(ComputeNodeInfo& node)
    : ExtendedKernelContext(node), bounds_(2 * node.GetOutputsNum()) {
  for (Tensor& tensor : node.inputs.tensors) {
    input_shapes_.emplace_back(&tensor.MutableOriginShape());
    input_tensors_.emplace_back(&tensor);
  }
  for (size_t i = 0; i < bounds_.size(); i += 2)
    outputs_.emplace_back(&bounds_[i], &bounds_[i + 1]);
}

const Range<Shape>* InferShapeRangeContext::GetInputShapeRange(size_t index) const {
  return ElementAt(input_shapes_, index);
}

const TensorRange* InferShapeRangeContext::GetInputTensorRange(size_t index) const {
  return ElementAt(input_tensors_, index);
}

Range<Shape>* InferShapeRangeContext::GetOutputShapeRange(size_t index) {
  return ElementAt(outputs_, index);
}

void* TilingData::Expand(size_t size) {
  if (size_ > capacity_ || size > capacity_ - size_) return nullptr;
  return static_cast<char*>(data_) + std::exchange(size_, size_ + size);
}

TilingContext::TilingContext(ComputeNodeInfo& node, fe::PlatFormInfos* platform,
                             const void* compile_info)
    : ExtendedKernelContext(node),
      platform_(platform),
      compile_info_(compile_info),
      bytes_(kTilingCapacity),
      data_(bytes_.data(), bytes_.size()) {}

const StorageShape* TilingContext::GetInputShape(size_t index) const {
  return ShapeOf(GetInputTensor(index));
}

const StorageShape* TilingContext::GetOutputShape(size_t index) const {
  return ShapeOf(node_->outputs.At(index));
}

size_t* TilingContext::GetWorkspaceSizes(size_t workspace_count) {
  if (workspace_count > std::size(workspaces_)) return nullptr;
  workspace_count_ = workspace_count;
  return workspaces_;
}

}  // namespace gert
