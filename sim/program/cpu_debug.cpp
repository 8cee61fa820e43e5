#include "sim/program/cpu_debug.h"

#include <fmt/core.h>

#include <cstring>
#include <map>

#include "isa/errors.h"
#include "sim/runtime/session.h"

namespace {

std::map<void*, size_t> shared_blocks;
KernelMode kernel_mode = KernelMode::MIX_MODE;
uint64_t tiling_key = 0;

}  // namespace

void* AscendC::GmAlloc(size_t size) {
  aicsim::sim::Device& device = aicsim::sim::CurrentDevice();
  if (device.options().timing_only) {
    throw aicsim::InputError(
        "GmAlloc cannot be used with --timing-only: the host would read results that were never "
        "computed");
  }
  void* block = device.Allocate(size);
  std::memset(block, 0, size);
  device.NoteHostWrite(block, size);
  shared_blocks[block] = size;
  return block;
}

void AscendC::GmFree(void* ptr) {
  aicsim::sim::Device& device = aicsim::sim::CurrentDevice();
  if (shared_blocks.erase(ptr) == 0) {
    throw aicsim::InputError(fmt::format("GmFree: {} is not a live block from GmAlloc", ptr));
  }
  device.Free(ptr);
}

void AscendC::SetKernelMode(KernelMode mode) { kernel_mode = mode; }

void aicsim::program::SetTilingKey(uint64_t key) { tiling_key = key; }

void aicsim::program::PrepareCpuDebugLaunch(models::Kernel& kernel) {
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
  for (const auto& [block, bytes] : shared_blocks) sim::CurrentDevice().NoteHostWrite(block, bytes);
}
