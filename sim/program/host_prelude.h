// Follows prelude.h where a source is parsed for the host, which sees none of the device's macros.
#pragma once

// aicsim's own headers keep the architecture, so that their types are the same on both sides.
#include "isa/architecture.h"

#undef __NPU_ARCH__
#undef __NPU_DEVICE__
#undef __CCE_AICORE__
#undef __DAV_VEC__
#undef __DAV_C220_VEC__
#undef __DAV_C310__
#undef __DAV_C310_VEC__

#define __NPU_HOST__ 1
