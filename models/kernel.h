// A kernel as the chip runs it: a native function per kind of core, with its arguments bound.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "models/kernel_type.h"

namespace aicsim::models {

struct CoreProgram {
  std::function<void()> entry = {};
  // The program's __BLOCK_LOCAL__ variables. Each block starts from the bytes that they hold at
  // launch, and they are swapped whenever another core runs.
  std::span<std::byte> block_local = {};
};

struct Kernel {
  std::string name = "kernel";
  KernelType type = KernelType::kVector;
  CoreProgram cube = {};
  CoreProgram vector = {};
  bool auto_sync = true;  // The vendor compiler's default.
  uint64_t tiling_key = 0;
  const void* code = nullptr;  // Tells kernels of one name apart, such as a template's instances.
};

}  // namespace aicsim::models
