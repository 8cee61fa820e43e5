// Writes the aclnn functions of operators: their headers, and one source that defines them.
#pragma once

#include <filesystem>
#include <map>

#include "kernels/operator/definition.h"

namespace aicsim::aclnn {

inline constexpr const char* kGeneratedSource = "aclnn_functions.cpp";

using DefinitionsByFolder = std::map<std::filesystem::path, std::vector<op::Definition>>;

// Texts by relative path. A function that cannot be generated is declared so that its use is a
// compile error that gives the reason. Throws InputError where two folders have the same function.
std::map<std::string, std::string> Generate(const DefinitionsByFolder& operators);

}  // namespace aicsim::aclnn
