// The AICSIM_* variables, in which `aicsim run` hands its options to a compiled program.
#pragma once

#include <string_view>

#include "sim/runtime/session.h"

namespace aicsim::sim {

// Names a file to which the program's session adds its exit status, as a digit. `aicsim run` tells
// a kernel's fault from the program's own status by it.
inline constexpr const char* kStatusFileVariable = "AICSIM_STATUS_FILE";
// The session also adds these, as it opens and once it has written its results.
inline constexpr char kSessionOpened = '(';
inline constexpr char kSessionReported = ')';
// Names a file in which the session keeps its status so far, as a digit, and then the text of the
// findings that it has yet to print. `aicsim run` reads it if the program is killed.
inline constexpr const char* kUnprintedFileVariable = "AICSIM_UNPRINTED_FILE";

// Throws InputError, naming the variable.
SessionOptions OptionsFromEnvironment();
void ExportToEnvironment(SessionOptions options);

// For the values that the command line takes too.
int ParseThreads(std::string_view what, std::string_view text);
models::Start ParseStart(std::string_view what, std::string_view text);
double ParseCycleBudget(std::string_view what, std::string_view text);

}  // namespace aicsim::sim
