// Ascend C, on the simulator. docs/api.md lists what it covers.
#pragma once

#include "kernel_basic_intf.h"
#include "kernels/api/highlevel/api.h"

#ifdef AICSIM_HAS_REGISTERS
#include "simt_api/cpp/kernel_simt_intf.h"
#endif
