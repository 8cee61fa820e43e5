// sqrt and abs of the scalar unit, under Ascend C's names.
#pragma once

#include "kernels/api/ascendc/scalar.h"
#include "kernels/api/ascendc/standard_library.h"
#include "kernels/api/intrinsics/scalar.h"

namespace AscendC::Std {
using ::abs;
using ::sqrt;
}  // namespace AscendC::Std
