// One call of an operator. An `ir_index` counts the definition's parameters. An `index` counts the
// call's tensors, one for each element of a list. Definition says whether absent ones count.
#pragma once

#include "exe_graph/runtime/runtime_attrs.h"

namespace gert {

// The tensors of one parameter.
class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo(size_t instance_start, size_t instantiation_num)
      : start_(instance_start), count_(instantiation_num) {}

  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return count_; }

 private:
  size_t start_;
  size_t count_;
};

}  // namespace gert

namespace aicsim::op {

// A call's inputs or its outputs. What does not exist is null, or an index past the end.
struct Ports {
  const gert::AnchorInstanceInfo* Parameter(size_t ir_index) const;
  size_t IndexOf(size_t ir_index, size_t relative_index) const;
  const gert::Tensor* At(size_t index) const;
  const gert::CompileTimeTensorDesc* DescAt(size_t index) const;  // Also of an absent tensor.

  std::vector<gert::AnchorInstanceInfo> parameters;
  std::vector<gert::Tensor> tensors;
};

}  // namespace aicsim::op

namespace gert {

class ComputeNodeInfo {
 public:
  const char* GetNodeType() const { return type.c_str(); }
  const char* GetNodeName() const { return type.c_str(); }
  size_t GetIrInputsNum() const { return inputs.parameters.size(); }
  size_t GetIrOutputsNum() const { return outputs.parameters.size(); }
  size_t GetInputsNum() const { return inputs.tensors.size(); }
  size_t GetOutputsNum() const { return outputs.tensors.size(); }
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir_index) const {
    return inputs.Parameter(ir_index);
  }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir_index) const {
    return outputs.Parameter(ir_index);
  }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const { return inputs.DescAt(index); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const { return outputs.DescAt(index); }
  const RuntimeAttrs* GetAttrs() const { return &attributes; }

  std::string type;
  aicsim::op::Ports inputs;
  aicsim::op::Ports outputs;
  RuntimeAttrs attributes;
};

}  // namespace gert
