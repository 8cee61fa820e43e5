#pragma once

#include "kernels/api/include/kernel_type.h"
