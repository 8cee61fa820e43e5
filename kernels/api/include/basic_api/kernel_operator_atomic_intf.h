#pragma once

#include "kernels/api/include/kernel_operator_atomic_intf.h"
