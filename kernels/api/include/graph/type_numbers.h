// The numbers of element types and formats, which kernels share with host code.
#pragma once

#include "graph/c_types.h"

#define AICSIM_GE_ENUMERATOR(name, number, ...) name = number,

namespace ge {

enum DataType { AICSIM_GE_DATA_TYPES(AICSIM_GE_ENUMERATOR) DT_MAX };
enum Format { AICSIM_GE_FORMATS(AICSIM_GE_ENUMERATOR) };

}  // namespace ge
