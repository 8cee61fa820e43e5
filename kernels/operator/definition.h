// What an operator's OpDef says for one chip, as plain data.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "graph/types.h"

namespace aicsim::op {

enum class Presence : uint8_t { kRequired, kOptional, kList };

struct Parameter {
  std::string name;
  Presence presence = Presence::kRequired;
  // An entry for each combination that the operator supports, equally many in all its parameters.
  std::vector<ge::DataType> types = {};
  std::vector<ge::Format> formats = {};
  bool value_dependent = false;  // Inference or tiling reads its values.
  bool scalar = false;           // aclnn takes it as an aclScalar.
  bool scalar_list = false;      // aclnn takes it as an aclScalarList.
  bool converts_scalar = false;  // And converts it to the type here.
  // An output whose shape the kernel reports. Inference gives the largest that it can have.
  bool shape_from_kernel = false;
  // What an output is filled with before the launch, for each combination; or empty.
  std::vector<double> initial_values = {};
  uint32_t version = 0;  // The first version of the aclnn functions that has it.
};

using AttributeValue =
    std::variant<bool, int64_t, float, std::string, std::vector<bool>, std::vector<int64_t>,
                 std::vector<float>, std::vector<std::vector<int64_t>>>;

struct Attribute {
  std::string name;
  bool required = true;
  AttributeValue value = {};  // The default. Its alternative is the attribute's type.
  uint32_t version = 0;
};

struct Definition {
  std::string type;  // Such as "RmsNorm".
  std::vector<Parameter> inputs = {};
  // One that has the name of an input is computed in place.
  std::vector<Parameter> outputs = {};
  std::vector<Attribute> attributes = {};
  std::string chip = {};         // As AddConfig names it, such as "ascend910b".
  std::string kernel_file = {};  // Without its extension.
  std::string kernel_function = {};
  bool launches_without_output = false;  // Also where every output has no element.
  // Whether host code's indices pass over an optional tensor that is left out. They do under a
  // hand-written aclnn layer; the generated one keeps its place, with a null tensor.
  bool skips_absent_tensors = false;
};

}  // namespace aicsim::op
