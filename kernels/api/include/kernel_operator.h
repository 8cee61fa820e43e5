// Ascend C, on the simulator. docs/api.md lists what it covers.
#pragma once

#include "kernel_basic_intf.h"
#include "kernels/api/highlevel/api.h"
