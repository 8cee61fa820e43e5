// Cuts a parsed source down to its host code, or to one core's code, and joins the two through
// the tables of sim/program/kernel_table.h.
#pragma once

#include "tools/driver/kernel_types.h"
#include "tools/driver/options.h"

namespace aicsim::driver {

// Replaces each kernel with a stub that hands its arguments to the launch.
void KeepHostCode(Part& part, const CompileOptions& options, const std::string& unit);

// Keeps the kernels that run on the part's core, and the helpers that other files may call. The
// copies define the same functions with different bodies, so each keeps its own to itself.
void KeepDeviceCode(Part& part, const KernelTypes& types, const CompileOptions& options,
                    const std::string& unit);

}  // namespace aicsim::driver
