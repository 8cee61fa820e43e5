#pragma once

#include "kernels/api/include/kernel_tpipe.h"
