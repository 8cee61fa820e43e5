#pragma once

#include "kernels/api/include/kernel_operator_fixpipe_intf.h"
