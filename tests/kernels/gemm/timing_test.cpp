// Cycles against closed forms, and each optimisation where it should pay.
#include <gtest/gtest.h>

#include "sim/io/platform_file.h"
#include "tests/kernels/gemm/run_matmul.h"

namespace aicsim::test {
namespace {

double Cycles(const std::string& keys, const std::vector<std::string>& overrides = {}) {
  return TimeMatmul(keys, k2201, overrides).launch.cycles;
}

TEST(MatmulTiming, ALongProductTakesItsFractalsInCycles) {
  // One 16x16x16 fractal product per cycle; the difference leaves out filling and draining.
  constexpr double kFractals = (128.0 / 16) * (256.0 / 16) * (8192.0 / 16);
  for (const char* platform : {k2201, k3510}) {
    const auto cycles = [&](const std::string& k) {
      return TimeMatmul("m=128 n=256 blocks=1 k=" + k, platform).launch.MeanBusy(isa::Pipe::kCube);
    };
    EXPECT_GE(cycles("16384") - cycles("8192"), kFractals) << platform;
    EXPECT_LE(cycles("16384") - cycles("8192"), 1.15 * kFractals) << platform;
  }
}

TEST(MatmulTiming, TimingOnlyGivesTheSameCycles) {
  for (const std::string name : {"basic", "padding_splitk", "single_core_splitk"}) {
    const std::string keys = "m=200 n=300 k=1100 template=" + name;
    EXPECT_EQ(Cycles(keys), RunMatmul(keys).launch.cycles) << name;
  }
}

TEST(MatmulTiming, DoubleBufferingBeatsSingle) {
  const std::string keys = "m=256 n=512 k=2048 blocks=2 l1=128x256x256 l0=128x256x64 ";
  // From HBM, two cores would wait for their loads however L0 is buffered.
  const auto cycles = [&](const char* stages) {
    return Cycles(keys + stages, {"l2.warm_start=true"});
  };
  const double both = cycles("stages=2");
  EXPECT_LT(1.2 * both, cycles("l1a_stages=1 l1b_stages=1"));
  EXPECT_LT(1.2 * both, cycles("l0a_stages=1 l0b_stages=1"));
}

TEST(MatmulTiming, AMisalignedPitchIsSlowerAndPaddingRepairsIt) {
  const double misaligned = Cycles("m=2048 n=2047 k=2047");
  EXPECT_LT(1.1 * Cycles("m=2048 n=2048 k=2048"), misaligned);
  EXPECT_LT(Cycles("m=2048 n=2047 k=2047 template=padding"), misaligned);
}

TEST(MatmulTiming, HalvingABandwidthSlowsOnlyWhatItBounds) {
  const std::vector<std::string> halved = {
      "hbm.read_gb_per_s=" + std::to_string(sim::LoadPlatform(k2201).hbm.read_gb_per_s / 2)};
  const std::string streaming = "m=16 n=6144 k=4096";
  EXPECT_GT(Cycles(streaming, halved), 1.5 * Cycles(streaming));
  const std::string computing = "m=512 n=512 k=1024 blocks=1";
  EXPECT_LT(Cycles(computing, halved), 1.02 * Cycles(computing));
}

TEST(MatmulTiming, PreloadClosesTheGapBetweenTiles) {
  const std::string keys = "m=1024 n=1024 k=512 blocks=2";
  EXPECT_LT(Cycles(keys + " preload=true"), Cycles(keys));
}

TEST(MatmulTiming, TheUnitFlagHidesFixpipe) {
  const std::string keys = "m=1024 n=1024 k=512 blocks=2 preload=true";
  EXPECT_LT(Cycles(keys), Cycles(keys + " unit_flag=false"));
}

TEST(MatmulTiming, SplitKPutsIdleCoresToWork) {
  const std::string keys = "m=128 n=256 k=8192";
  EXPECT_LT(2 * Cycles(keys + " template=splitk"), Cycles(keys));
}

TEST(MatmulTiming, TheSmallKernelIsFasterOnASmallShape) {
  const auto cycles = [](const std::string& name) {
    return TimeMatmul("m=256 n=512 k=64 blocks=4 template=" + name).launch.cycles;
  };
  EXPECT_LT(cycles("small"), cycles("basic"));
}

}  // namespace
}  // namespace aicsim::test
