#include "register/op_def.h"

#include "kernels/operator/definition.h"

namespace ops {
namespace {

OpParamDef& Named(std::vector<OpParamDef>& parameters, const char* name) {
  for (OpParamDef& parameter : parameters) {
    if (parameter.said.name == name) return parameter;
  }
  return parameters.emplace_back(name);
}

template <class Enum>
OpParamDef::Choices ChoicesOf(const std::vector<Enum>& values, bool is_list) {
  return {.values = {values.begin(), values.end()}, .is_list = is_list};
}

// Lets a setter be one expression.
template <class Builder, class Place, class Value>
Builder& Set(Builder* builder, Place& place, Value&& value) {
  place = std::forward<Value>(value);
  return *builder;
}

}  // namespace

OpParamDef::OpParamDef(const char* name) { said.name = name; }

OpParamDef& OpParamDef::ParamType(Option param_type) {
  return Set(this, said.presence, param_type);
}

OpParamDef& OpParamDef::DataType(const std::vector<ge::DataType>& types) {
  return Set(this, said.types, ChoicesOf(types, false));
}

OpParamDef& OpParamDef::DataTypeList(const std::vector<ge::DataType>& types) {
  return Set(this, said.types, ChoicesOf(types, true));
}

OpParamDef& OpParamDef::Format(const std::vector<ge::Format>& formats) {
  return Set(this, said.formats, ChoicesOf(formats, false));
}

OpParamDef& OpParamDef::FormatList(const std::vector<ge::Format>& formats) {
  return Set(this, said.formats, ChoicesOf(formats, true));
}

OpParamDef& OpParamDef::Follow(const char* paramName, FollowType ftype) {
  const bool all = ftype == FollowType::ALL;
  if (all || ftype == FollowType::DTYPE) said.types.follows = paramName;
  if (all || ftype == FollowType::FORMAT) said.formats.follows = paramName;
  if (all || ftype == FollowType::SHAPE) said.shape_follows = paramName;
  return *this;
}

OpParamDef& OpParamDef::ValueDepend(Option value_depend, DependScope /*scope*/) {
  return Set(this, said.value_dependent, value_depend == REQUIRED || value_depend == OPTIONAL);
}

OpParamDef& OpParamDef::Scalar() { return Set(this, said.scalar, true); }
OpParamDef& OpParamDef::ScalarList() { return Set(this, said.scalar_list, true); }
OpParamDef& OpParamDef::InitValue(uint64_t value) { return InitValue({ScalarType::UINT64, value}); }
OpParamDef& OpParamDef::InitValue(const ScalarVar& value) { return InitValue(std::vector{value}); }

OpParamDef& OpParamDef::InitValue(const std::vector<ScalarVar>& value) {
  said.initial_values.clear();
  for (const ScalarVar& one : value) said.initial_values.push_back(one.value);
  return *this;
}

OpParamDef& OpParamDef::OutputShapeDependOnCompute() {
  return Set(this, said.shape_from_kernel, true);
}
OpParamDef& OpParamDef::Version(uint32_t version) { return Set(this, said.version, version); }

OpAttrDef::OpAttrDef(const char* name) : said(std::make_shared<aicsim::op::Attribute>()) {
  said->name = name;
}

OpAttrDef& OpAttrDef::AttrType(Option attr_type) {
  return Set(this, said->required, attr_type != OPTIONAL);
}
OpAttrDef& OpAttrDef::Bool(bool value) { return Set(this, said->value, value); }
OpAttrDef& OpAttrDef::Int(int64_t value) { return Set(this, said->value, value); }
OpAttrDef& OpAttrDef::Float(float value) { return Set(this, said->value, value); }
OpAttrDef& OpAttrDef::String(const char* value) {
  return Set(this, said->value, std::string(value != nullptr ? value : ""));
}
OpAttrDef& OpAttrDef::ListBool(const std::vector<bool>& value) {
  return Set(this, said->value, value);
}
OpAttrDef& OpAttrDef::ListInt(const std::vector<int64_t>& value) {
  return Set(this, said->value, value);
}
OpAttrDef& OpAttrDef::ListFloat(const std::vector<float>& value) {
  return Set(this, said->value, value);
}
OpAttrDef& OpAttrDef::ListListInt(const std::vector<std::vector<int64_t>>& value) {
  return Set(this, said->value, value);
}
OpAttrDef& OpAttrDef::Version(uint32_t version) { return Set(this, said->version, version); }

// Defined here, so that each operator need not compile them.
OpAICoreConfig::OpAICoreConfig(const char* /*soc*/) {}
OpAICoreConfig::OpAICoreConfig(const OpAICoreConfig&) = default;
OpAICoreConfig& OpAICoreConfig::operator=(const OpAICoreConfig&) = default;
OpAICoreConfig::~OpAICoreConfig() = default;
OpDef::OpDef(const char* /*type*/) {}
OpDef::OpDef(const OpDef&) = default;
OpDef::~OpDef() = default;

OpParamDef& OpAICoreConfig::Input(const char* name) { return Named(said.inputs, name); }
OpParamDef& OpAICoreConfig::Output(const char* name) { return Named(said.outputs, name); }

OpAICoreConfig& OpAICoreConfig::ExtendCfgInfo(const char* key, const char* value) {
  if (std::string_view(key) == "opFile.value") said.kernel_file = value;
  if (std::string_view(key) == "opInterface.value") said.kernel_function = value;
  return *this;
}

OpAICoreDef& OpAICoreDef::SetTiling(gert::OpImplRegisterV2::TilingKernelFunc func) {
  return Set(this, said.tiling, func);
}
OpAICoreDef& OpAICoreDef::AddConfig(const char* soc, const OpAICoreConfig& aicore_config) {
  return Set(this, said.configs[soc], aicore_config);
}
OpAICoreDef& OpAICoreDef::LaunchWithZeroEleOutputTensors(bool launchFlag) {
  return Set(this, said.launches_without_output, launchFlag);
}

OpAttrDef& OpDef::Attr(const char* name) {
  for (OpAttrDef& attribute : said.attributes) {
    if (attribute.said->name == name) return attribute;
  }
  return said.attributes.emplace_back(name);
}

OpDef& OpDef::SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc func) {
  return Set(this, said.infer_shape, func);
}
OpDef& OpDef::SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc func) {
  return Set(this, said.infer_shape_range, func);
}
OpDef& OpDef::SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc func) {
  return Set(this, said.infer_type, func);
}

OpMC2Def& OpDef::MC2() {
  static OpMC2Def unread;
  said.communicates = true;
  return unread;
}

}  // namespace ops
