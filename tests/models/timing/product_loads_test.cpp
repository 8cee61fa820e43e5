#include "models/timing/product_loads.h"

#include <gtest/gtest.h>

#include "sim/io/platform_file.h"
#include "tests/support/test_device.h"

namespace aicsim::models {
namespace {

using enum isa::ElementType;

TEST(ProductLoads, TheLastStepAlongKPaysForItsOwnDepth) {
  const Platform platform = sim::LoadPlatform(test::k2201);
  const PipeLoads loads = ProductLoads(platform, kF16, {128, 256, 80}, {128, 256, 64});
  EXPECT_DOUBLE_EQ(loads.cube, 8 * 16 * 5 + 2 * platform.cube.instruction_cycles);
}

TEST(ProductLoads, NarrowBlocksLoadTheOtherOperandAgain) {
  const Platform platform = sim::LoadPlatform(test::k2201);
  const OnChipPath& to_l0a = platform.on_chip.l1_to_l0a;
  EXPECT_DOUBLE_EQ(ProductLoads(platform, kF16, {128, 256, 64}, {128, 128, 64}).mte1 -
                       ProductLoads(platform, kF16, {128, 256, 64}, {128, 256, 64}).mte1,
                   128 * 64 * 2 / to_l0a.bytes_per_cycle + to_l0a.instruction_cycles);
}

TEST(ProductLoads, RowsOffTheLinesOfL2TakeLonger) {
  const Platform platform = sim::LoadPlatform(test::k2201);
  const auto load = [&](TilePlace place) {
    return OperandLoad(platform, kF16, {.x = 128, .k = 1024, .l1_k = 256, .place = place});
  };
  EXPECT_DOUBLE_EQ(load({}), 128 * 1024 * 2 / platform.gm.gm_to_l1.bytes_per_cycle);
  EXPECT_GE(load({.pitch = 2048}), load({}));
  EXPECT_GT(load({.pitch = 2050}), 2 * load({.pitch = 2048}));
  EXPECT_GT(ResultLoad(platform, 2, 128, 256, {.offset = 2, .pitch = 2048}),
            ResultLoad(platform, 2, 128, 256, {.pitch = 2048}));
}

}  // namespace
}  // namespace aicsim::models
