// What every host function can ask about its call. compute_node_info.h explains the indices.
#pragma once

#include "exe_graph/runtime/compute_node_info.h"
#include "graph/ascend_string.h"

namespace fe {
class PlatFormInfos;
}

// The three getters that take an `ir_index`, given the one that takes an `index`.
#define AICSIM_INPUTS_BY_PARAMETER(Result, What)                               \
  Result GetDynamicInput##What(size_t ir_index, size_t relative_index) const { \
    return GetInput##What(node_->inputs.IndexOf(ir_index, relative_index));    \
  }                                                                            \
  Result GetOptionalInput##What(size_t ir_index) const {                       \
    return GetDynamicInput##What(ir_index, 0);                                 \
  }                                                                            \
  Result GetRequiredInput##What(size_t ir_index) const {                       \
    return GetDynamicInput##What(ir_index, 0);                                 \
  }

namespace gert {

class ExtendedKernelContext {
 public:
  explicit ExtendedKernelContext(ComputeNodeInfo& node) : node_(&node) {}

  const char* GetNodeType() const { return node_->GetNodeType(); }
  const char* GetNodeName() const { return node_->GetNodeName(); }
  const ComputeNodeInfo* GetComputeNodeInfo() const { return node_; }
  size_t GetComputeNodeInputNum() const { return node_->GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return node_->GetOutputsNum(); }
  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir_index) const {
    return node_->GetInputInstanceInfo(ir_index);
  }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir_index) const {
    return node_->GetOutputInstanceInfo(ir_index);
  }
  const RuntimeAttrs* GetAttrs() const { return node_->GetAttrs(); }

  const CompileTimeTensorDesc* GetInputDesc(size_t index) const {
    return node_->GetInputTdInfo(index);
  }
  AICSIM_INPUTS_BY_PARAMETER(const CompileTimeTensorDesc*, Desc)
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const {
    return node_->GetOutputTdInfo(index);
  }

  const Tensor* GetInputTensor(size_t index) const { return node_->inputs.At(index); }
  AICSIM_INPUTS_BY_PARAMETER(const Tensor*, Tensor)

 protected:
  ComputeNodeInfo* node_;
};

}  // namespace gert
