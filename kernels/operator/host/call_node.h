// A call in the form that host functions read.
#pragma once

#include <memory>
#include <vector>

#include "exe_graph/runtime/compute_node_info.h"
#include "kernels/operator/call.h"

namespace aicsim::op {

inline bool IsAbsent(const Parameter& parameter, const Tensors& tensors) {
  return tensors.empty() && parameter.presence == Presence::kOptional;
}

class CallNode {
 public:
  // Throws InputError where the call does not follow the definition.
  CallNode(const Definition& definition, const Call& call,
           const std::vector<Attribute>& private_attributes);

  gert::ComputeNodeInfo& info() { return info_; }

 private:
  // Each returns where host code finds the value, which lives as long as this object.
  const void* Store(const AttributeValue& value);
  template <class Element>
  gert::ContinuousVector Keep(std::vector<Element> elements);

  gert::ComputeNodeInfo info_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace aicsim::op
