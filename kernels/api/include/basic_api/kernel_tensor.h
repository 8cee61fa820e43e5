#pragma once

#include "kernels/api/include/kernel_tensor.h"
