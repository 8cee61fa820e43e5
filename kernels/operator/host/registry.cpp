#include "kernels/operator/host/registry.h"

#include "register/op_def_registry.h"

namespace aicsim::op {
namespace {

thread_local Registry* receiving = nullptr;

Registry& Current() {
  // A program may link host code for its tiling classes alone.
  static Registry unread;
  return receiving != nullptr ? *receiving : unread;
}

void AddPrivate(Functions& functions, const char* name, AttributeValue value) {
  std::vector<Attribute>& all = functions.private_attributes;
  if (std::ranges::count(all, name, &Attribute::name) == 0) {
    all.push_back({.name = name, .required = false, .value = std::move(value)});
  }
}

UINT32 GiveFirstInputsType(gert::InferDataTypeContext* context) {
  for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) {
    context->SetOutputDataType(i, context->GetInputDataType(0));
  }
  return ge::GRAPH_SUCCESS;
}

}  // namespace

Registry::Receiver::Receiver(Registry& registry) { receiving = &registry; }
Registry::Receiver::~Receiver() { receiving = nullptr; }

bool RegisterDefinition(const char* type, ops::OpDef (*make)(const char*)) {
  return Current().definitions.emplace(type, make).second;
}

bool RegisterConfig(const char* type, const char* soc, ops::OpAICoreConfig (*make)()) {
  return Current().configs[type].emplace(soc, make).second;
}

bool RegisterTilingClass(const char* op_type, DescribeTilingClass describe) {
  return Current().tiling_classes.emplace(op_type, describe).second;
}

}  // namespace aicsim::op

namespace gert {

using aicsim::op::AddPrivate;
using aicsim::op::Offer;

OpImplRegisterV2::OpImplRegisterV2(const char* op_type)
    : functions_(&aicsim::op::Current().functions[op_type]) {}

OpImplRegisterV2& OpImplRegisterV2::InferShape(InferShapeKernelFunc func) {
  Offer(functions_->infer_shape, func);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferShapeRange(InferShapeRangeKernelFunc func) {
  Offer(functions_->infer_shape_range, func);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferDataType(InferDataTypeKernelFunc func) {
  Offer(functions_->infer_type, func);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InferOutDataTypeSameWithFirstInput() {
  return InferDataType(aicsim::op::GiveFirstInputsType);
}

OpImplRegisterV2& OpImplRegisterV2::Tiling(TilingKernelFunc func, size_t /*max_tiling_data_size*/) {
  Offer(functions_->tiling, func);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::TilingParse(TilingParseFunc func, CompileInfoCreatorFunc create,
                                                CompileInfoDeleterFunc destroy) {
  Offer(functions_->parse, func);
  Offer(functions_->create_compile_info, create);
  Offer(functions_->delete_compile_info, destroy);
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::InputsDataDependency(std::initializer_list<int32_t> inputs) {
  functions_->value_inputs.insert(inputs.begin(), inputs.end());
  return *this;
}

OpImplRegisterV2& OpImplRegisterV2::OutputShapeDependOnCompute(
    std::initializer_list<int32_t> outputs) {
  functions_->outputs_shaped_by_kernel.insert(outputs.begin(), outputs.end());
  return *this;
}

#define AICSIM_PRIVATE_ATTRIBUTE(Type)                                            \
  OpImplRegisterV2& OpImplRegisterV2::PrivateAttr(const char* name, Type value) { \
    AddPrivate(*functions_, name, value);                                         \
    return *this;                                                                 \
  }
AICSIM_PRIVATE_ATTRIBUTE(bool)
AICSIM_PRIVATE_ATTRIBUTE(int64_t)
AICSIM_PRIVATE_ATTRIBUTE(float)
AICSIM_PRIVATE_ATTRIBUTE(const char*)
AICSIM_PRIVATE_ATTRIBUTE(const std::vector<int64_t>&)
AICSIM_PRIVATE_ATTRIBUTE(const std::vector<float>&)

}  // namespace gert
