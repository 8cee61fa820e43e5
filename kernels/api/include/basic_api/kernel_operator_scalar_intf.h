#pragma once

#include "kernels/api/include/kernel_operator_scalar_intf.h"
