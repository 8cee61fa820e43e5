// Runs an operator's host code so that whatever goes wrong in it becomes an InputError.
#pragma once

#include <functional>
#include <string>

#include "graph/error_codes.h"

namespace aicsim::op {

// `what` begins the message, as in "the tiling of RmsNorm". The errors that the code logged end it.
void CallGuarded(const std::string& what, const std::function<ge::graphStatus()>& code);
bool IsInGuardedCall();

// An address that stands in for a missing function. A call to it traps, and is reported by name.
const void* TrapFor(const std::string& function);

}  // namespace aicsim::op
