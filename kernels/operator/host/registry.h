// What one library of host code registers while it is loaded.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "kernels/operator/definition.h"
#include "kernels/operator/host/tiling_class.h"
#include "register/op_def.h"

namespace aicsim::op {

// Of one operator, gathered from any number of IMPL_OPs.
struct Functions {
  using Register = gert::OpImplRegisterV2;

  Register::InferShapeKernelFunc infer_shape = nullptr;
  Register::InferShapeRangeKernelFunc infer_shape_range = nullptr;
  Register::InferDataTypeKernelFunc infer_type = nullptr;
  Register::TilingKernelFunc tiling = nullptr;
  Register::TilingParseFunc parse = nullptr;
  Register::CompileInfoCreatorFunc create_compile_info = nullptr;
  Register::CompileInfoDeleterFunc delete_compile_info = nullptr;
  std::set<size_t> value_inputs;
  std::set<size_t> outputs_shaped_by_kernel;
  std::vector<Attribute> private_attributes;
};

// As in the vendor's registry, the first registration holds.
template <class Function>
void Offer(Function& place, Function function) {
  if (place == nullptr) place = function;
}

// Each map is by the operator's name.
struct Registry {
  // Takes this thread's registrations while it lives.
  class Receiver {
   public:
    explicit Receiver(Registry& registry);
    ~Receiver();
    Receiver(const Receiver&) = delete;
    Receiver& operator=(const Receiver&) = delete;
  };

  std::map<std::string, ops::OpDef (*)(const char*)> definitions;
  std::map<std::string, std::map<std::string, ops::OpAICoreConfig (*)()>> configs;
  std::map<std::string, Functions> functions;
  std::map<std::string, DescribeTilingClass> tiling_classes;
};

}  // namespace aicsim::op
