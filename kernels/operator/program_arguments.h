// What the driver needs for the programs that come with an operator: those that call its aclnn
// functions, and its kernel's unit tests. docs/compiling.md has the rules.
#pragma once

#include <functional>

#include "kernels/operator/package/source_text.h"
#include "models/platform/platform.h"

namespace aicsim::op {

// Takes the driver's arguments with any --operator, and gives them without. Those of any other
// program come back as they are, and `platform` is not called. Throws InputError.
Strings ProgramArguments(Strings arguments, const std::function<models::Platform()>& platform);

}  // namespace aicsim::op
