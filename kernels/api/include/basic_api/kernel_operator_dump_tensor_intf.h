#pragma once

#include "kernels/api/include/kernel_operator_dump_tensor_intf.h"
