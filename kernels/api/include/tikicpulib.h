// The vendor's CPU-debug style of host program.
#pragma once

#include "kernel_operator.h"
#include "securec.h"
#include "sim/program/cpu_debug.h"

#define ICPU_RUN_KF(kernel, blocks, ...) \
  (::aicsim::program::Configure(blocks), kernel(__VA_ARGS__), ::aicsim::program::SubmitAndWait())
#define ICPU_SET_TILING_KEY(key) ::aicsim::program::SetTilingKey(key)
