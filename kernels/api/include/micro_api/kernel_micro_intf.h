#pragma once

#include "kernels/api/include/kernel_basic_intf.h"
