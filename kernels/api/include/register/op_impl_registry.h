// Registers an operator's inference and tiling functions, for the library that is being loaded.
#pragma once

#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "kernels/operator/host/registrar.h"

namespace aicsim::op {
struct Functions;
}

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
 public:
  using InferShapeKernelFunc = UINT32 (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = UINT32 (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = UINT32 (*)(InferDataTypeContext*);
  using TilingKernelFunc = UINT32 (*)(TilingContext*);
  using TilingParseFunc = UINT32 (*)(TilingParseContext*);
  using CompileInfoCreatorFunc = void* (*)();
  using CompileInfoDeleterFunc = void (*)(void*);

  explicit OpImplRegisterV2(const char* op_type);

  OpImplRegisterV2& InferShape(InferShapeKernelFunc func);
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc func);
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc func);
  OpImplRegisterV2& InferOutDataTypeSameWithFirstInput();
  OpImplRegisterV2& Tiling(TilingKernelFunc func, size_t max_tiling_data_size = 0);
  template <class T>
  OpImplRegisterV2& TilingParse(TilingParseFunc func) {
    return TilingParse(
        func, []() -> void* { return new T(); }, [](void* info) { delete static_cast<T*>(info); });
  }

  // Each names parameters whose values host code reads.
  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs);
  OpImplRegisterV2& HostInputs(std::initializer_list<int32_t> inputs) {
    return InputsDataDependency(inputs);
  }
  OpImplRegisterV2& TilingInputsDataDependency(std::initializer_list<int32_t> inputs,
                                               std::initializer_list<TilingPlacement> = {}) {
    return InputsDataDependency(inputs);
  }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> outputs);

  // These follow the definition's attributes, and callers do not set them.
  OpImplRegisterV2& PrivateAttr(const char* name, bool value);
  OpImplRegisterV2& PrivateAttr(const char* name, int64_t value);
  OpImplRegisterV2& PrivateAttr(const char* name, float value);
  OpImplRegisterV2& PrivateAttr(const char* name, const char* value);
  OpImplRegisterV2& PrivateAttr(const char* name, const std::vector<int64_t>& value);
  OpImplRegisterV2& PrivateAttr(const char* name, const std::vector<float>& value);

  // Only graphs and the look-up of prebuilt binaries call these.
#define AICSIM_NEVER_CALLED(name)        \
  template <class... Functions>          \
  OpImplRegisterV2& name(Functions...) { \
    return *this;                        \
  }
  AICSIM_NEVER_CALLED(GenSimplifiedKey)
  AICSIM_NEVER_CALLED(OpExecuteFunc)
  AICSIM_NEVER_CALLED(Op2StageExecuteFuncs)
  AICSIM_NEVER_CALLED(CheckSupport)
  AICSIM_NEVER_CALLED(OpSelectFormat)
#undef AICSIM_NEVER_CALLED

 private:
  OpImplRegisterV2& TilingParse(TilingParseFunc func, CompileInfoCreatorFunc create,
                                CompileInfoDeleterFunc destroy);

  aicsim::op::Functions* functions_;
};

}  // namespace gert

#define IMPL_OP(op_type) AICSIM_REGISTRAR = gert::OpImplRegisterV2(#op_type)
#define IMPL_OP_INFERSHAPE(op_type) IMPL_OP(op_type)
#define IMPL_OP_OPTILING(op_type) IMPL_OP(op_type)
