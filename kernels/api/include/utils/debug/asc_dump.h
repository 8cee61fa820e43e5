#pragma once

#include "kernels/api/ascendc/dump.h"

#ifdef AICSIM_HAS_REGISTERS
#include "kernels/api/registers/dump.h"
#endif
