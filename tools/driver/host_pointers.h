// Shows the runtime each pointer that enters a kernel, so that it can tell those of the host.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// After InstrumentDeviceCode, so that these calls cost the kernel no cycles.
void AdmitIncomingPointers(Part& part);

}  // namespace aicsim::driver
