// Makes an object check, as it is loaded, that libaicsim was built from the headers that it saw.
#pragma once

#include <string>

#include "tools/driver/inputs.h"
#include "tools/driver/part.h"

namespace aicsim::driver {

// Adds the headers that describe what the driver itself emits, which a source need not include.
Inputs WithDriverContracts(Inputs inputs);

// An object for the host whose start-up code calls aicsim_check_interface, ahead of the source's
// own.
std::string InterfaceCheckObject(const Part& host, const std::string& source, const Inputs& inputs);

}  // namespace aicsim::driver
