#pragma once

#include "kernels/api/include/kernel_operator_data_copy_intf.h"
