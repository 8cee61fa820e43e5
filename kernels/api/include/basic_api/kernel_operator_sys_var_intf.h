#pragma once

#include "kernels/api/include/kernel_operator_sys_var_intf.h"
