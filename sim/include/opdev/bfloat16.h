// The host's bfloat16.
#pragma once

#include "isa/float16_value.h"

namespace op {
using bfloat16 = aicsim::isa::Float16<true, struct HostBfloat16>;
}
