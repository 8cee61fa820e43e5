// The parameters of aclnnXGetWorkspaceSize, as the vendor's build derives them from a definition.
#pragma once

#include <string>
#include <vector>

#include "kernels/operator/aclnn/entry.h"
#include "kernels/operator/definition.h"

namespace aicsim::aclnn {

// In the order of Argument's alternatives.
enum class Kind : uint8_t {
  kTensor,
  kTensorList,
  kScalar,
  kScalarList,
  kIntArray,
  kFloatArray,
  kBoolArray,
  kBool,
  kInt,
  kFloat,
  kString,
};

enum class Role : uint8_t { kInput, kAttribute, kOutput };

struct Slot {
  Role role;
  size_t index;  // In the definition's list for that role.
  Kind kind;
  std::string name;
  bool is_const = true;
};

// Without `const`, as in "aclTensor*".
const char* Spelling(Kind kind);

// All but the last two, which are the same everywhere. Throws InputError for a definition
// that has no such function.
std::vector<Slot> Signature(const op::Definition& definition, Variant variant);

}  // namespace aicsim::aclnn
