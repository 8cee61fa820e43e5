// A chip with no runtime over it.
#pragma once

#include "models/chip.h"
#include "sim/io/platform_file.h"
#include "tests/support/probe.h"
#include "tests/support/test_device.h"

namespace aicsim::test {

class ChipRig {
 public:
  static constexpr uint64_t kTileBytes = 32768;

  explicit ChipRig(models::MemoryBinder bind_memory = {}, const char* name = k2201)
      : platform(sim::LoadPlatform(name)),
        chip({.platform = platform,
              .gm = gm,
              .threads = 1,
              .cycle_budget = 2e10,
              .bind_memory = std::move(bind_memory)}) {}

  models::LaunchId Submit(const std::function<void()>& body, uint32_t blocks,
                          models::KernelType type = models::KernelType::kVector,
                          models::Cycles earliest = 0) {
    return chip.Submit(
        {{.type = type, .cube = {body}, .vector = {body}}, blocks, earliest, {}, &findings});
  }

  models::LaunchOutcome Run(const std::function<void()>& body, uint32_t blocks) {
    Submit(body, blocks);
    return chip.RunUntilALaunchEnds();
  }

  // A kernel in which each block loads this many tiles that nothing has touched.
  std::function<void()> Stream(uint32_t blocks, uint32_t tiles) {
    const uint64_t base = gm.Allocate(kTileBytes * blocks * tiles).range.begin;
    return [=] {
      for (uint64_t tile = 0; tile < tiles; ++tile) {
        const uint64_t address = base + (uint64_t{core::Block().block} * tiles + tile) * kTileBytes;
        core::Issue(Transfer(isa::Pipe::kMte2, OnChip(isa::Memory::kGm, address, {kTileBytes}),
                             OnChip(isa::Memory::kUb, 0, {kTileBytes})));
      }
    };
  }

  models::Platform platform;
  models::GlobalMemory gm{uint64_t{1} << 32};
  models::Findings findings;
  models::Chip chip;
};

}  // namespace aicsim::test
