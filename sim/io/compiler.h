// Runs the compile driver.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/target.h"
#include "sim/io/child_process.h"

namespace aicsim::sim {

// With --keep-going, the errors of each source follow a line with this and the source's name.
inline constexpr const char* kLeftOutMark = "aicsim cc: left out: ";

// Names a file to which the driver adds each path that it reads or looks for, and a zero byte. The
// cache then keeps compile errors too. Sweeps set it.
inline constexpr const char* kInputsFileVariable = "AICSIM_INPUTS_FILE";

// Replaces this process with the driver.
[[noreturn]] void BecomeCompiler(std::vector<std::string> arguments);

// The linked file in the driver's cache, or nothing once the driver has said why not.
std::optional<std::string> Compile(std::vector<std::string> flags_and_sources, isa::Arch arch,
                                   ChildOptions options = {});

}  // namespace aicsim::sim
