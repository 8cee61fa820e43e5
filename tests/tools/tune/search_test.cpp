#include "tools/tune/search.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "isa/errors.h"
#include "sim/io/platform_file.h"
#include "sim/io/user_text.h"
#include "tests/support/test_device.h"
#include "tools/tune/report.h"

namespace aicsim::tune {
namespace {

using testing::HasSubstr;

Space SpaceOf(const std::string& keys, const models::Platform& platform) {
  return MakeSpace(sim::Split(keys, " "), platform);
}

std::vector<size_t> Best(const SearchResult& result, size_t count) {
  std::vector<size_t> best;
  for (size_t i = 0; i < count; ++i) best.push_back(result.measured.at(i).candidate);
  return best;
}

// A chip of few cores keeps the spaces small and the simulations short.
models::Platform SmallChip(const char* name = test::k2201) {
  return sim::LoadPlatform(name, {"cube_cores=3", "l2.bytes=8388608"});
}

TEST(Tune, PruningFindsWhatExhaustiveSearchFinds) {
  const std::pair<const char*, const char*> cases[] = {
      {test::k2201, "m=128 n=256 k=2000 b_layout=col"},
      {test::k3510, "m=100 n=130 k=700 dtype=f32 a_layout=col"}};
  for (const auto& [name, keys] : cases) {
    const models::Platform platform = SmallChip(name);
    const Space space = SpaceOf(keys, platform);
    const SearchResult all = Search(space, platform, {.exhaustive = true});
    ASSERT_EQ(all.measured.size(), space.candidates.size());
    for (const Measurement& measurement : all.measured) {
      const Candidate& candidate = space.candidates[measurement.candidate];
      EXPECT_LE(candidate.bound, measurement.cycles) << sim::Join(candidate.keys, " ");
    }
    const SearchResult pruned = Search(space, platform, {.keep = 3, .budget = SIZE_MAX});
    EXPECT_EQ(Best(pruned, 3), Best(all, 3)) << keys;
    EXPECT_GT(pruned.pruned, space.candidates.size() / 3) << keys;
    EXPECT_EQ(pruned.untried, 0) << keys;
    EXPECT_LE(pruned.measured.front().cycles, pruned.baseline) << keys;
  }
}

TEST(Tune, TheBudgetIsKeptWhateverTheWorkers) {
  const models::Platform platform = SmallChip();
  const Space space = SpaceOf("m=200 n=300 k=400", platform);
  const SearchResult one = Search(space, platform, {.budget = 12, .workers = 1});
  EXPECT_EQ(one.measured.size(), 12);
  EXPECT_EQ(one.measured.size() + one.pruned + one.untried, space.candidates.size());
  EXPECT_EQ(Best(one, 12), Best(Search(space, platform, {.budget = 12, .workers = 3}), 12));
}

TEST(Tune, TheSpaceCoversEveryTemplate) {
  std::set<gemm::Template> names;
  for (const Candidate& candidate :
       SpaceOf("m=100 n=200 k=600", sim::LoadPlatform(test::k2201)).candidates) {
    names.insert(candidate.name);
  }
  EXPECT_EQ(names.size(), 9);
}

TEST(Tune, GivenKeysAreFixed) {
  const Space space =
      SpaceOf("m=512 n=512 k=64 template=preload l1=64x64x64 swizzle=auto", SmallChip());
  EXPECT_GT(space.candidates.size(), 1);
  for (const Candidate& candidate : space.candidates) {
    EXPECT_EQ(candidate.name, gemm::Template::kPreload);
    EXPECT_EQ(candidate.options.l1, (gemm::Shape{64, 64, 64}));
  }
}

TEST(Tune, SaysWhyNothingFits) {
  EXPECT_THAT([] { SpaceOf("l1=512x512x512", SmallChip()); },
              testing::ThrowsMessage<InputError>(HasSubstr("do not fit L1")));
}

TEST(Tune, ReportsACommandThatRepeatsTheWinner) {
  const models::Platform platform = SmallChip();
  const Space space = SpaceOf("m=64 n=64 k=64 template=basic l1=32x64x64", platform);
  const SearchResult result = Search(space, platform, {});
  const Candidate& winner = space.candidates.at(result.measured.at(0).candidate);
  EXPECT_EQ(RunCommand(winner, {.platform = "my chip's.yaml", .overrides = {"cube_cores=3"}}),
            "aicsim run matmul m=64 n=64 k=64 template=basic l1=32x64x64 "
            "--platform 'my chip'\\''s.yaml' --set cube_cores=3");
  EXPECT_THAT(CatlassDeclarations(winner), HasSubstr("L1TileShape = GemmShape<32, 64, 64>;"));
  EXPECT_THAT(Ranking(space, result, 5, platform), HasSubstr("roofline"));

  sim::Session session(platform, {.quiet = true});
  RunBuiltin(builtin::FindBuiltin("matmul"), {winner.keys}, session);
  EXPECT_EQ(session.device().launches().at(0).cycles, result.measured[0].cycles);
}

}  // namespace
}  // namespace aicsim::tune
