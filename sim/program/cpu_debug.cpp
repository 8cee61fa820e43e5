#include "sim/program/cpu_debug.h"

#include <fmt/core.h>

#include <cstring>

#include "isa/errors.h"
#include "sim/runtime/session.h"

using aicsim::sim::CurrentRuntime;

void* AscendC::GmAlloc(size_t size) {
  const auto runtime = CurrentRuntime();
  aicsim::sim::Device& device = runtime->current_device();
  if (device.options().timing_only) {
    throw aicsim::InputError(
        "GmAlloc cannot be used with --timing-only: the host would read results that were never "
        "computed");
  }
  void* block = device.Allocate(size);
  std::memset(block, 0, size);
  device.NoteHostWrite(block, size);
  runtime->cpu_debug().shared_blocks[block] = size;
  return block;
}

void AscendC::GmFree(void* ptr) {
  const auto runtime = CurrentRuntime();
  if (runtime->cpu_debug().shared_blocks.erase(ptr) == 0) {
    throw aicsim::InputError(fmt::format("GmFree: {} is not a live block from GmAlloc", ptr));
  }
  runtime->scheduler().FinishAll();
  runtime->HolderOf(ptr)->Free(ptr);
}

void AscendC::SetKernelMode(KernelMode mode) { CurrentRuntime()->cpu_debug().kernel_mode = mode; }

void aicsim::program::SetTilingKey(uint64_t key) { CurrentRuntime()->cpu_debug().tiling_key = key; }

bool aicsim::program::PrepareCpuDebugLaunch(models::Kernel& kernel) {
  const auto runtime = CurrentRuntime();
  const auto& [shared_blocks, kernel_mode, tiling_key] = runtime->cpu_debug();
  kernel.tiling_key = tiling_key;
  const bool cube_mode = kernel_mode == KernelMode::AIC_MODE;
  const auto left_out = cube_mode ? isa::CoreKind::kVector : isa::CoreKind::kCube;
  if (kernel_mode != KernelMode::MIX_MODE && CoresPerBlock(kernel.type, left_out) != 0) {
    throw InputError(fmt::format(
        "SetKernelMode({}) leaves out the {} cores, but {} is a {} kernel; change the mode, or "
        "declare the kernel {}",
        cube_mode ? "AIC_MODE" : "AIV_MODE", Name(left_out), kernel.name, Name(kernel.type),
        cube_mode ? "__cube__" : "__vector__"));
  }
  for (const auto& [block, bytes] : shared_blocks)
    runtime->HolderOf(block)->NoteHostWrite(block, bytes);
  return !shared_blocks.empty();
}
