#pragma once

#include "kernels/api/include/kernel_operator.h"
