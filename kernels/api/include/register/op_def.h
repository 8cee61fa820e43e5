// An operator's definition, as its author writes it. Each class records what it is told in `said`.
// Setters that record nothing concern only graphs, prebuilt binaries, views or documentation.
#pragma once

#include "graph/operator.h"
#include "register/op_impl_registry.h"

namespace optiling {

using OP_CHECK_FUNC = ge::graphStatus (*)(const ge::Operator& op, ge::AscendString& result);
using PARAM_GENERALIZE_FUNC = ge::graphStatus (*)(const ge::Operator& op,
                                                  const ge::AscendString& config,
                                                  ge::AscendString& params);

struct OpCheckFuncHelper {
  OpCheckFuncHelper(const ge::AscendString& /*check*/, const ge::AscendString& /*type*/,
                    OP_CHECK_FUNC) {}
  OpCheckFuncHelper(const ge::AscendString& /*type*/, PARAM_GENERALIZE_FUNC) {}
};

}  // namespace optiling

#define FUNC_CHECK_SUPPORTED "check_supported"
#define FUNC_OP_SELECT_FORMAT "op_select_format"
#define FUNC_GET_OP_SUPPORT_INFO "get_op_support_info"
#define FUNC_GET_SPECIFIC_INFO "get_op_specific_info"

namespace aicsim::op {
struct Attribute;
}

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT, MAX };
enum class DependScope : uint32_t { ALL, TILING, INVALID_SCOPE };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE, INVALID_TYPE };
enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};
enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU, MAX };

struct ScalarVar {
  template <class Number>
  ScalarVar(ScalarType /*type*/, Number num) : value(static_cast<double>(num)) {}
  double value;
};

class OpParamDef {
 public:
  // Types or formats: one for each combination, or a list that multiplies the combinations.
  struct Choices {
    std::vector<int> values;
    bool is_list = false;
    std::string follows;  // The input that it takes them from instead.
  };

  struct Said {
    std::string name;
    Option presence = REQUIRED;
    Choices types;
    Choices formats;
    std::string shape_follows;
    bool value_dependent = false;
    bool scalar = false;
    bool scalar_list = false;
    bool converts_scalar = false;
    bool shape_from_kernel = false;
    std::vector<double> initial_values;
    uint32_t version = 0;
  };

  explicit OpParamDef(const char* name);

  OpParamDef& ParamType(Option param_type);
  OpParamDef& DataType(const std::vector<ge::DataType>& types);
  OpParamDef& DataTypeList(const std::vector<ge::DataType>& types);
  OpParamDef& Format(const std::vector<ge::Format>& formats);
  OpParamDef& FormatList(const std::vector<ge::Format>& formats);
  OpParamDef& Follow(const char* paramName, FollowType ftype = FollowType::ALL);
  OpParamDef& ValueDepend(Option value_depend, DependScope scope = DependScope::ALL);
  OpParamDef& Scalar();
  OpParamDef& ScalarList();
  OpParamDef& To(ge::DataType type) {
    said.converts_scalar = true;
    return DataTypeList({type});
  }
  OpParamDef& To(const char* name) {
    said.converts_scalar = true;
    return Follow(name, FollowType::DTYPE);
  }
  OpParamDef& InitValue(uint64_t value);
  OpParamDef& InitValue(const ScalarVar& value);
  OpParamDef& InitValue(const std::vector<ScalarVar>& value);
  OpParamDef& OutputShapeDependOnCompute();
  OpParamDef& Version(uint32_t version);

  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>&) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>&) { return *this; }
  OpParamDef& AutoContiguous() { return *this; }
  OpParamDef& IgnoreContiguous() { return *this; }
  OpParamDef& Comment(const char*) { return *this; }

  Said said;
};

class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name);

  OpAttrDef& AttrType(Option attr_type);
  OpAttrDef& Bool(bool value = false);
  OpAttrDef& Int(int64_t value = 0);
  OpAttrDef& Float(float value = 0);
  OpAttrDef& String(const char* value = "");
  OpAttrDef& ListBool(const std::vector<bool>& value = {});
  OpAttrDef& ListInt(const std::vector<int64_t>& value = {});
  OpAttrDef& ListFloat(const std::vector<float>& value = {});
  OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& value = {});
  OpAttrDef& Version(uint32_t version);

  OpAttrDef& Comment(const char*) { return *this; }

  // By pointer, which spares host code the variant.
  std::shared_ptr<aicsim::op::Attribute> said;
};

// What holds for one chip. A parameter here overrides the OpDef's of that name, or is added.
class OpAICoreConfig {
 public:
  struct Said {
    std::vector<OpParamDef> inputs;
    std::vector<OpParamDef> outputs;
    std::string kernel_file;
    std::string kernel_function;
  };

  OpAICoreConfig(const char* soc = nullptr);
  OpAICoreConfig(const OpAICoreConfig&);
  OpAICoreConfig& operator=(const OpAICoreConfig&);
  ~OpAICoreConfig();

  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

  OpAICoreConfig& DynamicCompileStaticFlag(bool) { return *this; }
  OpAICoreConfig& DynamicFormatFlag(bool) { return *this; }
  OpAICoreConfig& DynamicRankSupportFlag(bool) { return *this; }
  OpAICoreConfig& DynamicShapeSupportFlag(bool) { return *this; }
  OpAICoreConfig& NeedCheckSupportFlag(bool) { return *this; }
  OpAICoreConfig& PrecisionReduceFlag(bool) { return *this; }

  Said said;
};

class OpAICoreDef {
 public:
  struct Said {
    gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
    std::map<std::string, OpAICoreConfig> configs;
    bool launches_without_output = false;
  };

  OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc func);
  OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& aicore_config = {});
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launchFlag);

  OpAICoreDef& SetCheckSupport(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSelectFormat(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSupportInfo(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetOpSpecInfo(optiling::OP_CHECK_FUNC) { return *this; }
  OpAICoreDef& SetParamGeneralize(optiling::PARAM_GENERALIZE_FUNC) { return *this; }
  optiling::OP_CHECK_FUNC GetCheckSupport() const { return nullptr; }
  optiling::OP_CHECK_FUNC GetOpSelectFormat() const { return nullptr; }
  optiling::OP_CHECK_FUNC GetOpSupportInfo() const { return nullptr; }
  optiling::OP_CHECK_FUNC GetOpSpecInfo() const { return nullptr; }
  optiling::PARAM_GENERALIZE_FUNC GetParamGeneralize() const { return nullptr; }

  Said said;
};

// An operator that asks for one is refused, so it records nothing more.
class OpMC2Def {
 public:
  OpMC2Def& HcclGroup(const char*) { return *this; }
  OpMC2Def& HcclGroup(std::initializer_list<const char*>) { return *this; }
  OpMC2Def& HcclGroup(const std::vector<const char*>&) { return *this; }
  void HcclServerType(enum HcclServerType, const char* /*soc*/ = nullptr) {}
};

class OpDef {
 public:
  struct Said {
    OpAICoreConfig every_chip;
    std::vector<OpAttrDef> attributes;
    gert::OpImplRegisterV2::InferShapeKernelFunc infer_shape = nullptr;
    gert::OpImplRegisterV2::InferShapeRangeKernelFunc infer_shape_range = nullptr;
    gert::OpImplRegisterV2::InferDataTypeKernelFunc infer_type = nullptr;
    OpAICoreDef core;
    bool communicates = false;
  };

  explicit OpDef(const char* type);
  OpDef(const OpDef&);
  ~OpDef();

  OpParamDef& Input(const char* name) { return said.every_chip.Input(name); }
  OpParamDef& Output(const char* name) { return said.every_chip.Output(name); }
  OpAttrDef& Attr(const char* name);
  OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc func);
  OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc func);
  OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc func);
  OpAICoreDef& AICore() { return said.core; }
  OpMC2Def& MC2();

  OpDef& Comment(CommentSection, const char*) { return *this; }
  OpDef& FormatMatchMode(FormatCheckOption) { return *this; }
  OpDef& EnableFallBack() { return *this; }

  Said said;
};

}  // namespace ops
