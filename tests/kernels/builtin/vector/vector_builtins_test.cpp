#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "kernels/builtin/builtin.h"
#include "kernels/builtin/vector_references.h"
#include "sim/io/user_text.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/test_device.h"

namespace aicsim::builtin {
namespace {

using isa::ElementType;
using testing::HasSubstr;

// Runs "NAME key=value ...", which must give no finding and pass its check.
sim::LaunchProfile RunClean(const std::string& command, sim::SessionOptions options = {}) {
  SCOPED_TRACE(command + " on " + options.platform);
  const std::vector<std::string> words = sim::Split(command, " ");
  options.quiet = true;
  sim::Session session(options);
  RunBuiltin(FindBuiltin(words[0]), {{words.begin() + 1, words.end()}}, session);
  EXPECT_EQ(test::Summarize(session.device().findings().all()), "");
  const sim::Check check = session.record().check.value_or(sim::Check{false, 0, "no check"});
  EXPECT_EQ(check.passed, !options.device.timing_only) << check.detail;
  return session.device().launches().at(0);
}

Array Floats(std::vector<float>& values, Shape shape) {
  return {.type = ElementType::kF32,
          .shape = std::move(shape),
          .data = reinterpret_cast<uint8_t*>(values.data())};
}

TEST(VectorBuiltins, MatchEigenOnRandomShapes) {
  std::mt19937 random(7);
  const auto up_to = [&](int most) { return 1 + random() % most; };
  for (const char* platform : {test::k2201, test::k3510}) {
    for (const std::string type : {"f16", "bf16", "f32", "i16", "i32"}) {
      for (int trial = 0; trial < 3; ++trial) {
        const std::string keys =
            fmt::format(" dtype={} n={} blocks={} tile={} buffers={}", type,
                        up_to(trial == 0 ? 9 : 9000), up_to(70), up_to(900), up_to(4));
        RunClean("add" + keys, {.platform = platform});
        if (type[0] == 'i') continue;
        RunClean("gelu" + keys, {.platform = platform});
        RunClean(fmt::format("softmax m={}{}", up_to(5), keys), {.platform = platform});
      }
    }
  }
}

TEST(VectorBuiltins, HandleLargeValuesAndMaskedEntries) {
  std::vector<float> x = {1000, 999, -INFINITY, -30, 12, -12, 0, 1e-30f};
  for (const char* name : {"softmax", "gelu"}) {
    sim::Session session({.quiet = true});
    const auto outputs =
        RunBuiltin(FindBuiltin(name), {.arrays = {{"x", Floats(x, {2, 4})}}}, session);
    EXPECT_TRUE(session.record().check->passed) << session.record().check->detail;
    const float first = *reinterpret_cast<float*>(outputs.at("y").data);
    EXPECT_FLOAT_EQ(first, name[0] == 's' ? 1 / (1 + std::exp(-1.0f)) : 1000);
  }
}

TEST(VectorBuiltins, TimingOnlyGivesTheSameCycles) {
  for (const char* command :
       {"add n=99999 tile=1000", "gelu n=50001", "softmax m=9 n=999 tile=400"}) {
    EXPECT_EQ(RunClean(command, {.device = {.timing_only = true}}).cycles,
              RunClean(command).cycles);
  }
}

TEST(AddTiming, DoubleBufferingBeatsSingle) {
  EXPECT_LT(RunClean("add n=2^20 tile=4096 buffers=2").cycles,
            0.9 * RunClean("add n=2^20 tile=4096 buffers=1").cycles);
}

TEST(AddTiming, AMisalignedTileIsSlowerThanAnAlignedOne) {
  const auto mte2 = [](const char* command) {
    return RunClean(command).MeanBusy(isa::Pipe::kMte2);
  };
  // The same number of tiles, and fewer bytes.
  EXPECT_GT(mte2("add blocks=1 tile=8176 n=523264"), mte2("add blocks=1 tile=8192 n=524288"));
}

TEST(AddTiming, FollowsTheBandwidthThatBoundsIt) {
  constexpr double kBytesPerCore = 2.0 * 2 * (1 << 22) / 2;
  for (const double rate : {8.0, 4.0}) {
    const double cycles = RunClean("add n=2^22 blocks=2 tile=8192",
                                   {.overrides = {fmt::format("gm_to_ub.bytes_per_cycle={}", rate)},
                                    .device = {.timing_only = true}})
                              .cycles;
    EXPECT_GT(cycles, kBytesPerCore / rate);
    EXPECT_LT(cycles, 1.1 * kBytesPerCore / rate);
  }
}

TEST(AddTiming, MovesEachByteOnce) {
  const sim::LaunchProfile launch = RunClean("add n=12345 dtype=f32");
  EXPECT_EQ(launch.Bytes(isa::Memory::kGm, isa::Memory::kUb), 2 * 12345 * 4);
  EXPECT_EQ(launch.Bytes(isa::Memory::kUb, isa::Memory::kGm), 12345 * 4);
}

TEST(VectorReferences, FailOnAWrongValueOrANan) {
  std::vector<float> x = {0, 0, 0, 0};
  for (const float wrong : {1e-3f, NAN, INFINITY}) {
    std::vector<float> zeros = {0, 0, 0, wrong};
    std::vector<float> halves = {0.5, 0.5, 0.5, 0.5f + wrong};
    const Array in = Floats(x, {2, 2});
    for (const sim::Check& check :
         {CheckAdd(in, in, Floats(zeros, {2, 2})), CheckGelu(in, Floats(zeros, {2, 2})),
          CheckSoftmax(in, Floats(halves, {2, 2}))}) {
      EXPECT_FALSE(check.passed);
      EXPECT_THAT(check.detail, testing::AllOf(HasSubstr("1 of 4"), HasSubstr("[1, 1]")));
    }
  }
}

TEST(RandomInputs, AreUniformAndDependOnTheSeed) {
  std::vector<float> first(100'001), again(first.size()), other(first.size());
  FillRandom(Floats(first, {100'001}), 1);
  FillRandom(Floats(again, {100'001}), 1);
  FillRandom(Floats(other, {100'001}), 2);
  EXPECT_EQ(first, again);
  double sum = 0, squares = 0, products = 0;
  for (size_t i = 0; i < first.size(); ++i) {
    sum += first[i];
    squares += first[i] * first[i];
    products += first[i] * other[i];
  }
  EXPECT_NEAR(sum / 1e5, 0, 0.01);
  EXPECT_NEAR(squares / 1e5, 1.0 / 3, 0.01);
  EXPECT_NEAR(products / 1e5, 0, 0.01);
}

}  // namespace
}  // namespace aicsim::builtin
