// The vendor's CPU-debug style, in which the host reads and writes device memory directly.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/program/launch.h"

namespace aicsim::models {
struct Kernel;
}

enum class KernelMode : uint8_t { MIX_MODE, AIC_MODE, AIV_MODE };

namespace AscendC {

using ::KernelMode;

// The memory starts as zeros.
void* GmAlloc(size_t size);
void GmFree(void* ptr);
// A kernel runs as the type that it has; a mode that leaves out one of its cores is an error.
void SetKernelMode(KernelMode mode);

}  // namespace AscendC

namespace aicsim::program {

// What TILING_KEY_IS tests in the launches that follow.
void SetTilingKey(uint64_t key);

// Checks the kernel mode, sets the tiling key, and takes all that GmAlloc gave out as written by
// the host. Returns whether there is any: the host then reads results with no call in between.
bool PrepareCpuDebugLaunch(models::Kernel& kernel);

}  // namespace aicsim::program
