#pragma once

#include "kernels/api/include/kernel_operator_set_atomic_intf.h"
