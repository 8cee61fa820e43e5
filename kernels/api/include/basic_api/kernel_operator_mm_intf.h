#pragma once

#include "kernels/api/include/kernel_operator_mm_intf.h"
