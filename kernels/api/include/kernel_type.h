// DT_FLOAT, FORMAT_ND and their kin. The vendor's are macros, which would break `ge::DT_FLOAT`.
// These are the host's enumerators, and the driver makes them numbers in #if alone.
#pragma once

#ifdef __AICSIM__
#pragma aicsim number_types_and_formats
#endif

#include "graph/type_numbers.h"

// Not declared globally, as a program may have enumerators of its own by these names.
namespace aicsim::type_numbers {
using enum ge::DataType;
using enum ge::Format;
}  // namespace aicsim::type_numbers
using namespace aicsim::type_numbers;

namespace AscendC {
using ge::DataType;
using enum ge::DataType;
}  // namespace AscendC
