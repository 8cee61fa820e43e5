// What an operator's own aclnn layer declares, read from its text. It is never compiled.
#pragma once

#include <filesystem>
#include <optional>

#include "kernels/operator/aclnn/signature.h"

namespace aicsim::aclnn {

struct Declared {
  struct Parameter {
    std::string type;  // As Spelling gives it.
    std::string name;
    bool is_const = false;
  };

  std::string name;  // Of the second phase.
  std::filesystem::path header;
  std::vector<Parameter> parameters;  // As in Signature.
  // The l0op functions that it calls, less those whose work a generated function does too.
  std::vector<std::string> other_operators;

  // `slots` with this declaration's `const`, if it has their types and order.
  std::optional<std::vector<Slot>> Adopt(std::vector<Slot> slots) const;
};

std::vector<Declared> HandWritten(const std::filesystem::path& folder,
                                  const std::vector<op::Definition>& definitions);

}  // namespace aicsim::aclnn
