#pragma once

#include "kernels/api/include/kernel_operator_block_sync_intf.h"
