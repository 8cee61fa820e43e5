#include "sim/io/platform_file.h"

#include <gmock/gmock.h>

#include <random>

#include "models/platform/retired_keys.h"
#include "sim/io/settings_file.h"
#include "sim/io/user_text.h"
#include "tests/support/scratch_folder.h"

namespace aicsim::sim {
namespace {

using test::Refusal;
using testing::HasSubstr;

class PlatformFile : public testing::Test {
 protected:
  models::Platform Load(const std::string& text) {
    return LoadPlatform(folder_.Write("chip.yaml", text));
  }
  std::string RefusalOf(const std::string& text) {
    return Refusal([&] { Load(text); });
  }

  test::ScratchFolder folder_;
};

TEST_F(PlatformFile, ShippedNamesLoadInAnyLetterCase) {
  ASSERT_THAT(ShippedPlatforms(), testing::Contains(kDefaultPlatform));
  for (const std::string& name : ShippedPlatforms())
    EXPECT_EQ(LoadPlatform(Lower(name)).name, name);
  EXPECT_THAT(Refusal([] { LoadPlatform("910b2"); }), HasSubstr("did you mean 'Ascend910B2'"));
}

TEST_F(PlatformFile, ExtendsAChainOfFilesRelativeToEach) {
  folder_.Write("基础 chips/base.yaml", "extends: ascend910b4\ncube_cores: 4\nclock_mhz: 900\n");
  folder_.Write("基础 chips/fast.yaml", "extends: base.yaml\nclock_mhz: 2000\n");
  const models::Platform chip = Load("l2: {bytes: 0x1000000}\nextends: 基础 chips/fast.yaml\n");
  EXPECT_EQ(chip.name, "chip");
  EXPECT_EQ(chip.cube_cores, 4);
  EXPECT_EQ(chip.clock_mhz, 2000);
  EXPECT_EQ(chip.l2_bytes, 1 << 24);
  EXPECT_EQ(chip.memory_bytes, LoadPlatform("Ascend910B4").memory_bytes);
}

TEST_F(PlatformFile, ReadsFilesAsPeopleSaveThem) {
  const std::string clean = PlatformAsYaml(Load("extends: Ascend910B1\nub.bytes: 131072\n"));
  ASSERT_THAT(clean, HasSubstr("ub.bytes: 131072 "));
  for (const char* text : {
           "\xEF\xBB\xBF"
           "extends: Ascend910B1\r\n\r\nub:\r\n  bytes: 131072 # 注释\r\n",
           "---\nEXTENDS: 'ASCEND910B1'\nUB:\n  Bytes: \"131072\"\n...\n",
           "{\"extends\": \"Ascend910B1\", \"ub\": {\"bytes\": 131072.0}}",
           "extends: Ascend910B1\nub.bytes: 131_072\n---\n",
       }) {
    EXPECT_EQ(PlatformAsYaml(Load(text)), clean) << text;
  }
}

TEST_F(PlatformFile, APrintedPlatformReadsBackTheSame) {
  const std::string text = PlatformAsYaml(LoadPlatform("Ascend950PR_9599", {"name=a: #b"}));
  EXPECT_EQ(PlatformAsYaml(Load(text)), text);
}

TEST_F(PlatformFile, MistakesNameFileLineAndKey) {
  const std::pair<const char*, const char*> kMistakes[] = {
      {"clock_mhzz: 1", "chip.yaml:2: unknown platform key 'clock_mhzz'; did you mean 'clock_mhz'"},
      {"l2: {bytes: 1}\nL2.bytes: 2", "chip.yaml:3: l2.bytes is given twice (first on line 2)"},
      {"cube_cores: many", "chip.yaml:2: cube_cores must be a whole number, not 'many'"},
      {"cube_cores: 2.5", "chip.yaml:2: cube_cores must be a whole number"},
      {"cube_cores: 0", "chip.yaml:2: cube_cores must be from 1 to"},
      {"cube_cores: 1e9", "chip.yaml:2: cube_cores must be from 1 to"},
      {"clock_mhz: nan", "chip.yaml:2: clock_mhz must be a number"},
      {"clock_mhz: 1,800", "chip.yaml:2: clock_mhz must be a number"},
      {"clock_mhz:", "chip.yaml:2: clock_mhz has no value"},
      {"clock_mhz: [1, 2]", "chip.yaml:2: clock_mhz takes one value"},
      {"ub:\n  bytes: -32", "chip.yaml:3: ub.bytes must be from"},
      {"clock_mhz: [1, measured]", "chip.yaml:2: unknown source 'measured'"},
      {"clock_mhz: []", "chip.yaml:2: clock_mhz takes one value"},
      {"l2: {source: []}", "chip.yaml:2: source has an empty list"},
      {"format: 99\nnew_key: 1", "chip.yaml:2: format is 99, but aicsim"},
      {"ub.bytes: 2048\nmemory.ub_bytes: 1024",
       "chip.yaml:3: ub.bytes and memory.ub_bytes are one"},
      {"---\nclock_mhz: 1", "chip.yaml:3: a second YAML document"},
      {"a: b: c", "chip.yaml:2: not valid YAML"},
      {"memory:\n\tub_bytes: 1", R"(, in "\tub_bytes: 1")"},
  };
  for (const auto& [lines, message] : kMistakes) {
    EXPECT_THAT(RefusalOf(std::string("extends: Ascend910B1\n") + lines), HasSubstr(message));
  }
  EXPECT_THAT(RefusalOf("clock_mhz: 1000"), HasSubstr("extends: Ascend910B1"));
  EXPECT_THAT(RefusalOf("extends: gone.yaml"), HasSubstr("chip.yaml:1: extends: cannot read"));
}

TEST_F(PlatformFile, AnArchitectureGivesTheRest) {
  EXPECT_EQ(PlatformAsYaml(Load("architecture: 3510\nname: Ascend950PR_9589")),
            PlatformAsYaml(LoadPlatform("Ascend950PR_9589")));
  folder_.Write("part.yaml", "cube_cores: 2");
  EXPECT_EQ(PlatformAsYaml(Load("extends: part.yaml\narchitecture: 2201\nname: Ascend910B1")),
            PlatformAsYaml(LoadPlatform("Ascend910B1", {"cube_cores=2"})));
  EXPECT_THAT(RefusalOf("architecture: 3000"), HasSubstr("chip.yaml:1: architecture is 3000"));
}

TEST_F(PlatformFile, EveryShippedValueStatesItsSource) {
  for (const std::string& name : ShippedPlatforms()) {
    ValueSources sources;
    LoadPlatform(name, {}, &sources);
    ASSERT_TRUE(sources.contains("ub.bytes"));
    for (const auto& [key, source] : sources) {
      EXPECT_NE(source.kind, ValueSource::Kind::kUnstated) << key << " at " << source.note;
    }
  }
}

TEST_F(PlatformFile, SourcesFollowTheirValues) {
  const std::string file = folder_.Write("chip.yaml", R"(extends: Ascend950PR_9589
clock_mhz: 1000
cube_cores: [8, Documented, data sheet, page 3]
vector:
  source: [fitted, "rack\n4"]
  vadd: {b16: 2, latency: [9, guessed]}
  vsub: {b16: 2, source: documented}
)");
  ValueSources sources;
  const models::Platform chip = LoadPlatform(file, {"ub.bytes=2^17"}, &sources);
  const std::string printed = PlatformAsYaml(chip, sources);
  const std::pair<std::string, std::string> kExpected[] = {
      {"clock_mhz", "from " + file + ":2"},
      {"cube_cores", "documented: data sheet, page 3"},
      {"vector.vadd.b16", "fitted: rack 4"},
      {"vector.vadd.latency", "guessed"},
      {"vector.vsub.b16", "documented"},
      {"ub.bytes", "from --set"},
      {"l1.bytes", "documented"},
      {"hbm.read_gb_per_s", "fitted: streaming copies"},
      {"scalar.divide_cycles", "guessed: as fitted for 2201"}};
  for (const auto& [key, source] : kExpected) {
    EXPECT_THAT(Split(printed, "\n"),
                testing::Contains(testing::AllOf(testing::StartsWith(key + ": "),
                                                 testing::EndsWith("| " + source))));
  }
  EXPECT_EQ(PlatformAsYaml(Load(printed)), PlatformAsYaml(chip));
}

TEST_F(PlatformFile, EachRetiredKeyHasASuccessorOrAWarning) {
  ValueSources today;
  const std::string unchanged = PlatformAsYaml(LoadPlatform(kDefaultPlatform, {}, &today));
  for (const models::RetiredKey& retired : models::RetiredKeys()) {
    const std::string name(retired.name);
    EXPECT_FALSE(today.contains(name)) << name;
    EXPECT_NE(retired.successor.empty(), retired.reason.empty()) << name;
    const models::RetiredKey last = models::LastSuccessor(name);
    const std::string text = "extends: Ascend910B1\nname: Ascend910B1\n" + name + ": -7";
    if (last.reason.empty()) {
      EXPECT_THAT(RefusalOf(text), HasSubstr(":3: " + std::string(last.name) + " must be"));
      continue;
    }
    testing::internal::CaptureStderr();
    EXPECT_EQ(PlatformAsYaml(Load(text)), unchanged);
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                HasSubstr("chip.yaml:3: platform key " + name + " is retired"));
  }
}

TEST_F(PlatformFile, RefusesCircularExtends) {
  folder_.Write("other.yaml", "\nextends: ./chip.yaml");
  EXPECT_THAT(RefusalOf("extends: other.yaml"), HasSubstr("other.yaml:2: extends: circular"));
}

TEST_F(PlatformFile, RefusesFilesPastTheLimits) {
  EXPECT_THAT(RefusalOf(std::string(kMaxSettingsBytes + 1, '#')),
              HasSubstr("larger than the limit"));
  EXPECT_THAT(RefusalOf("a: " + std::string(5000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(RefusalOf("a: &a {b: *a}"), HasSubstr("nested deeper"));
  std::string aliases = "l0: &l0 1\n";
  for (int level = 1; level < 8; ++level) {
    const std::string name = "l" + std::to_string(level);
    aliases += name + ": &" + name + " {";
    for (char key = 'a'; key <= 'z'; ++key)
      aliases += key + (": *l" + std::to_string(level - 1) + ", ");
    aliases += "}\n";
  }
  EXPECT_THAT(RefusalOf(aliases), HasSubstr("more than the limit"));
}

TEST_F(PlatformFile, DamagedFilesAreReadOrRefusedByName) {
  const std::string alphabet = " \n\t:-,[]{}&*!|>'\"%#?.0e\xff";
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = "name: x\nub:\n  bytes: 131072\nkeys: {m: [1, 2]}\n";
    for (int edit = 0; edit < 3; ++edit)
      text[random() % text.size()] = alphabet[random() % alphabet.size()];
    const std::string message =
        Refusal([&] { ReadSettingsFile(folder_.Write("chip.yaml", text)); });
    if (message == "accepted") continue;
    ++refused;
    EXPECT_THAT(message, HasSubstr("chip.yaml")) << text;
  }
  EXPECT_GT(refused, 100);
}

TEST_F(PlatformFile, OverridesComeLast) {
  EXPECT_EQ(LoadPlatform(kDefaultPlatform, {"cube_cores=3", "Cube_Cores = 5"}).cube_cores, 5);
  EXPECT_THAT(Refusal([] { LoadPlatform(kDefaultPlatform, {"cube_cores"}); }),
              HasSubstr("key=value"));
}

}  // namespace
}  // namespace aicsim::sim
