// What each template and option loads, in which order, and what that costs.
#include <fmt/core.h>

#include "tests/kernels/matmul_object/problem.h"

namespace aicsim::test {
namespace {

using enum isa::ElementType;
using enum isa::Memory;

ON_BOTH_ARCHITECTURES(Schedules);

constexpr uint64_t kBlockBytes = 2048;

// In base blocks of 32 x 32 halves.
Spec InBlocks(const MatmulConfig& config, int m, int n, int k) {
  return {.m = 32 * m,
          .n = 32 * n,
          .k = 32 * k,
          .traits = Of(kF16, config),
          .base_m = 32,
          .base_n = 32,
          .base_k = 32};
}

sim::LaunchProfile RunRight(Problem& problem) {
  sim::LaunchProfile launch = problem.Run();
  EXPECT_EQ(problem.Result(), problem.Expected());
  return launch;
}

uint64_t BlocksToL1(Problem& problem) { return RunRight(problem).Bytes(kGm, kL1) / kBlockBytes; }

TEST_P(Schedules, TilesComeInBandsOfStepNOrStepM) {
  const auto order = [&](int iterate_order) {
    mm::Traits traits;
    mm::Job job{&traits};
    TCubeTiling& t = job.tiling;
    t.singleCoreM = t.singleCoreN = t.singleCoreK = 3;
    t.baseM = t.baseN = t.baseK = 1;
    t.stepM = t.stepN = 2;
    t.iterateOrder = iterate_order;
    std::string text;
    for (mm::TileWalk walk; walk.Next(job);)
      text += fmt::format("{}{} ", walk.tile().row, walk.tile().col);
    return text;
  };
  EXPECT_EQ(order(0), "00 01 10 11 20 21 02 12 22 ");
  EXPECT_EQ(order(1), "00 10 01 11 02 12 20 21 22 ");
}

// 4 x 4 tiles of 8 steps, with blocks of 2 KiB.
TEST_P(Schedules, StepsAndDepthsDecideWhatIsLoadedAgain) {
  const auto blocks_loaded = [&](const MatmulConfig& config, int step_mn, int step_k, int buffers) {
    Problem problem(device, InBlocks(config, 4, 4, 8));
    SetL1(problem.tiling, step_mn, step_k, buffers);
    return BlocksToL1(problem);
  };
  for (const MatmulConfig& config : {CFG_NORM, CFG_MDL}) {
    EXPECT_EQ(blocks_loaded(config, 1, 1, 2), 128 + 128);
    EXPECT_EQ(blocks_loaded(config, 1, 8, 1), 128 + 32);  // A column of B stays.
    EXPECT_EQ(blocks_loaded(config, 2, 8, 1), 64 + 32);   // Two do, for one pass over A.
    EXPECT_EQ(blocks_loaded(config, 4, 8, 1), 32 + 32);
  }
  // Norm keeps all but two of its four blocks of B.
  EXPECT_EQ(blocks_loaded(CFG_NORM, 1, 2, 2), 128 + 4 * (2 + 4 * 6));
}

TEST_P(Schedules, EachTuningStepSavesTime) {
  const auto cycles = [&](MatmulConfig config, int step_k, int buffers, bool constant) {
    Spec spec{.m = 128,
              .n = 256,
              .k = 512,
              .traits = Of(kF16, config),
              .base_m = 64,
              .base_n = 64,
              .base_k = 64};
    if (constant) spec.traits.constants.baseM = 64;
    Problem problem(device, spec);
    SetL1(problem.tiling, 1, step_k, buffers);
    return problem.Run().cycles;
  };
  const double single = cycles(CFG_NORM, 1, 1, false);
  const double norm = cycles(CFG_NORM, 1, 2, false);
  const double mdl = cycles(CFG_MDL, 4, 2, false);
  EXPECT_LT(norm, single);
  EXPECT_LT(mdl, norm);
  EXPECT_LT(cycles(CFG_MDL, 4, 2, true), mdl);
}

TEST_P(Schedules, NormKeepsOnlyTheOperandThatItsOrderHoldsStill) {
  const auto blocks_loaded = [&](int in_tiling, IterateOrder in_config) {
    Problem problem(device, InBlocks(CFG_NORM, 1, 4, 2));
    SetL1(problem.tiling, 1, 2, 2);
    problem.tiling.iterateOrder = in_tiling;
    problem.spec.traits.config.iterateOrder = in_config;
    return BlocksToL1(problem);
  };
  EXPECT_EQ(blocks_loaded(0, IterateOrder::UNDEF), 8 + 8);
  EXPECT_EQ(blocks_loaded(1, IterateOrder::UNDEF), 2 + 8);
  EXPECT_EQ(blocks_loaded(0, IterateOrder::ORDER_N), 2 + 8);
}

TEST_P(Schedules, SpecialMdlUsesAChunkForTwoTiles) {
  const auto blocks_loaded = [&](const MatmulConfig& config, int step_n) {
    Problem problem(device, InBlocks(config, 2, 5, 8));
    SetL1(problem.tiling, 1, 2, 2);
    problem.tiling.stepN = step_n;
    problem.tiling.depthB1 *= step_n;
    return BlocksToL1(problem);
  };
  EXPECT_EQ(blocks_loaded(CFG_MDL, 1), 5 * 16 + 2 * 40);
  EXPECT_EQ(blocks_loaded(GetSpecialMDLConfig(), 2), 3 * 16 + 2 * 40);
}

TEST_P(Schedules, AnOuterProductUsesABlockForTwoTiles) {
  for (const IterateOrder order : {IterateOrder::ORDER_M, IterateOrder::ORDER_N}) {
    const auto blocks_loaded = [&](ScheduleType type) {
      Spec spec = InBlocks(CFG_NORM, 4, 4, 4);
      spec.bias = true;
      spec.m -= 8;
      spec.n -= 8;
      spec.traits.config.scheduleType = type;
      spec.traits.config.iterateOrder = order;
      Problem problem(device, spec);
      SetL1(problem.tiling, 2, 1, 1);
      return RunRight(problem).Bytes(kGm, kL1);
    };
    // Two of the four passes over one operand.
    EXPECT_EQ(
        blocks_loaded(ScheduleType::INNER_PRODUCT) - blocks_loaded(ScheduleType::OUTER_PRODUCT),
        2 * 120 * 128 * 2);
  }
}

TEST_P(Schedules, NBuffer33LoadsEachBlockOnce) {
  Spec spec = InBlocks(CFG_MDL, 3, 5, 3);
  spec.traits.policy = mm::Policy::kNBuffer33;
  Problem problem(device, spec);
  SetL1(problem.tiling, 1, 3, 2);
  problem.tiling.stepM = 3;
  problem.tiling.depthA1 = 9;
  EXPECT_EQ(BlocksToL1(problem), 9 + 15);
}

TEST_P(Schedules, PreloadingHidesTheNextChunk) {
  const auto cycles = [&](uint32_t preload) {
    Spec spec = InBlocks(GetMDLConfig(false, false, preload), 1, 8, 32);
    Problem problem(device, spec);
    SetL1(problem.tiling, 1, 32, 2);
    const sim::LaunchProfile launch = RunRight(problem);
    EXPECT_EQ(launch.Bytes(kGm, kL1), (1 + 8) * 32 * kBlockBytes);
    return launch.cycles;
  };
  cycles(0);  // Warms the chip up.
  EXPECT_LT(cycles(2), cycles(0));
}

TEST_P(Schedules, L0AKeepsAConstantBlockOn2201) {
  const auto loads_of_a = [&](uint32_t single_core, bool shared) {
    MatmulConfig config = CFG_NORM;
    config.singleCoreM = config.singleCoreK = config.basicM = config.basicK = single_core;
    config.isA2B2Shared = shared;
    Problem problem(device, InBlocks(config, 1, 4, 1));
    return RunRight(problem).Bytes(kL1, kL0a) / kBlockBytes;
  };
  EXPECT_EQ(loads_of_a(0, false), 4);
  EXPECT_EQ(loads_of_a(32, false), is_2201() ? 1 : 4);
  EXPECT_EQ(loads_of_a(32, true), 4);
}

TEST_P(Schedules, IBShareKnowsAMatrixByItsAddress) {
  const auto loads_of_b = [&](bool double_cache, const std::vector<int>& matrices) {
    Spec spec = InBlocks(CFG_IBSHARE_NORM, 1, 2, 2);
    spec.traits.b.shared = true;
    spec.traits.config.enableDoubleCache = double_cache;
    Problem problem(device, spec);
    SetL1(problem.tiling, 1, 2, 1);
    const sim::LaunchProfile launch =
        problem.Run([&](mm::Object& object, const Problem::Part& part) {
          object.SetSingleShape("SetTail", 32, 32, 64);
          for (const int matrix : matrices) {
            object.SetInput(Side::kB, At(problem.b_gm, Bytes(kF16, 32 * matrix)), false);
            object.IterateAll(true, part.c + Bytes(kF32, 32 * matrix), 0, false, false);
            object.End();
          }
        });
    EXPECT_EQ(problem.Result(), problem.Expected());
    return launch.Bytes(kGm, kL1) / (2 * kBlockBytes) - matrices.size();
  };
  EXPECT_EQ(loads_of_b(false, {0, 0, 1, 1}), 2);
  EXPECT_EQ(loads_of_b(false, {0, 1, 0, 1}), 4);
  EXPECT_EQ(loads_of_b(true, {0, 1, 0, 1}), 2);
}

TEST_P(Schedules, ConstantShapesSaveScalarWork) {
  const auto scalar = [&](const MatmulConfig& config, bool constant) {
    Spec spec = InBlocks(config, 4, 4, 8);
    if (constant) spec.traits.constants.singleCoreM = spec.m;
    Problem problem(device, spec);
    return RunRight(problem).MeanBusy(isa::Pipe::kScalar);
  };
  const double basic = scalar(GetBasicConfig(32, 32, 32), false);
  EXPECT_LT(basic, scalar(CFG_NORM, false));
  EXPECT_LT(scalar(CFG_NORM, true), basic);
}

}  // namespace
}  // namespace aicsim::test
