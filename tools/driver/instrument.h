// Adds to one core's code what models/core/instrumentation.h describes.
#pragma once

#include "tools/driver/part.h"

namespace aicsim::driver {

// Before optimisation: guards divisions, and keeps calls on different lines apart.
void PrepareDeviceCode(Part& part);

// After it, so that only the operations that remain are counted.
void InstrumentDeviceCode(Part& part);

}  // namespace aicsim::driver
