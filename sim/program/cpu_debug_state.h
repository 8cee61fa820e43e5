// What a host program in the CPU-debug style has set up for its launches.
#pragma once

#include <map>

#include "sim/program/cpu_debug.h"

namespace aicsim::program {

struct CpuDebugState {
  std::map<void*, size_t> shared_blocks;  // The sizes of GmAlloc's, by address.
  KernelMode kernel_mode = KernelMode::MIX_MODE;
  uint64_t tiling_key = 0;
};

}  // namespace aicsim::program
