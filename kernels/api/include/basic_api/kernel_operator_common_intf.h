#pragma once

#include "kernels/api/include/kernel_operator_common_intf.h"
