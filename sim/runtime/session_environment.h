// The AICSIM_* variables, in which `aicsim run` hands its options to a compiled program.
#pragma once

#include <string_view>

#include "sim/runtime/session.h"

namespace aicsim::sim {

// Names a file to which the program's session adds its exit status, as a digit. `aicsim run` tells
// a kernel's fault from the program's own status by it.
inline constexpr const char* kStatusFileVariable = "AICSIM_STATUS_FILE";

// Throws InputError, naming the variable.
SessionOptions OptionsFromEnvironment();
void ExportToEnvironment(SessionOptions options);

// For the values that the command line takes too.
int ParseThreads(std::string_view what, std::string_view text);
double ParseCycleBudget(std::string_view what, std::string_view text);

}  // namespace aicsim::sim
