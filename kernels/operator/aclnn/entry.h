// What the generated aclnn functions call.
#pragma once

#include <initializer_list>
#include <variant>

#include "aclnn/acl_meta.h"

namespace aicsim::aclnn {

using Argument = std::variant<const aclTensor*, const aclTensorList*, const aclScalar*,
                              const aclScalarList*, const aclIntArray*, const aclFloatArray*,
                              const aclBoolArray*, bool, int64_t, double, const char*>;

// Which of an operator's signatures a function has.
struct Variant {
  uint32_t version = 0;            // Later inputs and attributes are left out.
  bool values_as_tensors = false;  // Inputs whose values the tiling reads are otherwise arrays.
};

struct Function {
  const char* name;
  const char* folder;
  const char* type;
  Variant variant;
  const char* note;  // For the summary; may be empty.
};

aclnnStatus GetWorkspaceSize(const Function& function, std::initializer_list<Argument> arguments,
                             uint64_t* workspace_bytes, aclOpExecutor** executor);
aclnnStatus Run(const char* name, void* workspace, uint64_t workspace_bytes,
                aclOpExecutor* executor, aclrtStream stream, const void* caller);

}  // namespace aicsim::aclnn
