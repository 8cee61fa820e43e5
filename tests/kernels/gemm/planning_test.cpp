// Defaults, refusals, template=auto and the order of tiles.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <utility>

#include "kernels/gemm/block/schedule.h"
#include "tests/kernels/gemm/run_matmul.h"

namespace aicsim::test {
namespace {

using testing::HasSubstr;

TEST(MatmulDefaults, TilesFollowTheType) {
  const std::string shape = "m=16 n=16 k=16 ";
  EXPECT_THAT(TimeMatmul(shape + "dtype=f16").notes,
              HasSubstr("blocks=24 l1=128x256x256 l0=128x256x64 swizzle=3,0"));
  EXPECT_THAT(TimeMatmul(shape + "dtype=f32").notes, HasSubstr("l1=128x256x128 l0=128x256x32"));
  EXPECT_THAT(TimeMatmul(shape + "dtype=i8").notes, HasSubstr("l1=128x256x512 l0=128x256x128"));
}

TEST(MatmulDefaults, OneTileFollowsTheOther) {
  EXPECT_THAT(TimeMatmul("m=16 n=16 k=16 l1=32x320x128").notes, HasSubstr("l0=32x320x32"));
  EXPECT_THAT(TimeMatmul("m=16 n=16 k=16 l0=64x64x96").notes, HasSubstr("l1=64x64x288"));
}

TEST(MatmulDefaults, TilesShrinkToThePlatform) {
  EXPECT_THAT(RunMatmul("m=150 n=300 k=200", k2201, {"l1.bytes=131072", "l0c.bytes=65536"}).notes,
              HasSubstr("l1=128x128x128 l0=128x128x128"));
}

TEST(MatmulDefaults, AResidentPanelGetsFewerRows) {
  EXPECT_THAT(TimeMatmul("m=256 n=256 k=2048 template=full_load_a").notes,
              HasSubstr("l1=64x256x256"));
}

TEST(MatmulRefusals, GiveTheInequalityAndItsNumbers) {
  const std::pair<const char*, const char*> cases[] = {
      {"l1=128x256x512", "(128*512*2 + 256*512*2)*2 = 786432 > 524288"},
      {"l0=256x128x128", "L0A: m0*k0*l0a_stages*size = 256*128*2*2 = 131072 > 65536"},
      {"l0=128x256x128", "L0B: n0*k0*l0b_stages*size = 256*128*2*2 = 131072 > 65536"},
      {"l1=256x256x128", "L0C: m0*n0*l0c_stages*size = 256*256*1*4 = 262144 > 131072"},
      {"l1=64x512x64 bias=true", "BT: n0*size = 512*4 = 2048 > 1024"},
      {"l1=128x256x256 l0=64x256x64", "m0 = m1 and n0 = n1"},
      {"l1=128x256x32 l0=128x256x64", "k0 <= k1 must hold, but 64 > 32"},
      {"l1=100x256x256", "multiples of 16x16x16"},
      {"l1=128x48x256 dtype=i8", "multiples of 16x32x32"},
      {"l1=128x256x256 k=4096 template=full_load_a", "m1*k1*resident_tiles"},
      {"l1=128x256x256 splitk=5", "5 > ceil(1024/256) = 4"},
      {"template=small k=64 m=4096", "32*4 = 128 > 24 blocks"},
      {"template=small m=64 l1=128x256x256", "1024 > 256"},
      {"stages=4 l1=64x64x64", "l1a_stages + l1b_stages = 4 + 4 > 6"},
      {"stages=1 preload=true", "1 >= 1"},
      {"template=splitk blocks=25", "25 > 24"},
      {"template=splitk write=local_nd", "split-K needs write="},
      {"template=single_core_splitk splitk=2", "splits K over cores"},
      {"b_layout=zN pad_b=nd", "b_layout is zN"},
      {"row_copy=true pad_a=nz", "pad_a is nz"},
      {"dtype=i8 n=48 unit_flag=true", "unit_flag needs"},
      {"dtype=i8 out=f16", "use i32"},
      {"dtype=i8 epilogue=gelu", "floating-point"},
      {"m=2^30 n=2^30 k=2^30 dtype=f32", "do not fit GM"},
      {"swizzle=0,0", "at least 1"},
      {"template=preloda", "preload"}};
  for (const auto& [keys, reason] : cases) EXPECT_THAT(RefusalOf(keys), HasSubstr(reason)) << keys;
}

TEST(MatmulRefusals, FollowThePlatform) {
  EXPECT_EQ(RefusalOf("m=16 n=16 k=16 l1=256x256x128", k3510), "accepted");
}

TEST(MatmulAuto, SaysWhichRuleFired) {
  const std::pair<const char*, const char*> cases[] = {
      {"m=256 n=256 k=256", "small: 2 tiles < 24 cores, and k = 256 <= k1 = 256"},
      {"m=256 n=512 k=5376", "splitk: 4 tiles < half of 24 cores, and k = 5376 > 5120"},
      {"m=256 n=512 k=5121", "padding_splitk: 4 tiles"},
      {"m=128 n=512 k=1280", "splitk: 2 tiles <= 2, and k = 1280 > 1024"},
      {"m=128 n=512 k=1024", "preload: 2 tiles"},
      {"m=256 n=512 k=5120", "preload: 4 tiles"},
      {"m=768 n=1024 k=256", "preload: 24 tiles"},
      {"m=256 n=500 k=512", "optimized: 4 tiles"}};
  for (const auto& [shape, rule] : cases) {
    EXPECT_THAT(TimeMatmul(std::string(shape) + " template=auto").notes,
                HasSubstr(std::string("template=auto chose ") + rule));
  }
}

TEST(MatmulSwizzle, WalksBandsBackAndForth) {
  gemm::Plan plan{.problem = {{3, 3, 1}}, .options = {.l1 = {1, 1, 1}}, .tiles = {3, 3, 1}};
  const auto order = [&](gemm::Swizzle swizzle) {
    plan.options.swizzle = swizzle;
    std::vector<uint32_t> cells;
    gemm::ForEachTask(plan, 0, [&](const gemm::Task& task) {
      cells.push_back(task.origin.m * 10 + task.origin.n);
    });
    return cells;
  };
  EXPECT_THAT(order({2, 0}), testing::ElementsAre(0, 10, 1, 11, 2, 12, 22, 21, 20));
  EXPECT_THAT(order({2, 1}), testing::ElementsAre(0, 1, 10, 11, 20, 21, 22, 12, 2));
}

}  // namespace
}  // namespace aicsim::test
