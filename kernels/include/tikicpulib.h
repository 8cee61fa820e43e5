// The vendor's CPU-debug style of host program, which shares memory with its kernels.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel_operator.h"

enum class KernelMode : uint8_t { MIX_MODE, AIC_MODE, AIV_MODE };

namespace AscendC {

// Global memory that the host reads and writes directly. It starts as zeros.
void* GmAlloc(size_t size);
void GmFree(void* ptr);

// A kernel runs on the cores that its source asks for, as it would on the board.
inline void SetKernelMode(KernelMode /*mode*/) {}

}  // namespace AscendC

// clang-format off
#define ICPU_RUN_KF(func, numBlocks, ...) func<<<numBlocks, nullptr, nullptr>>>(__VA_ARGS__)
// clang-format on
