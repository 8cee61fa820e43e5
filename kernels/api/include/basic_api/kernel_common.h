#pragma once

#include "kernels/api/include/kernel_common.h"
