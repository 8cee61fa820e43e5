// The host's half-precision float. As with the toolkit's, an integer never becomes infinite.
#pragma once

// Programs rely on the toolkit's header to bring these.
#include <algorithm>
#include <cmath>

#include "isa/float16_value.h"

namespace op {
using fp16_t = aicsim::isa::Float16<false, struct HostFp16, true>;
}
